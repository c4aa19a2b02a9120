#include "core/runtime/connection.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {

Connection::Connection(Host& host, Scheduler& scheduler, Link link, NoticeHandler onNotice)
    : scheduler_(scheduler),
      link_(link),
      onNotice_(std::move(onNotice)),
      port_(host.connect(link, *this)) {}

Task<Reply> Connection::exchange(Call call, Time deadline) {
  const Ticket ticket = scheduler_.newTicket();
  open_.push_back({ticket, cut_ ? std::optional{call} : std::nullopt});
  if (!cut_) port_->send(ticket, call);
  scheduler_.wakeAt(deadline, ticket);
  co_await scheduler_.park(ticket);

  const auto own = std::ranges::find(open_, ticket, &OpenCall::ticket);
  Reply reply = own->reply ? std::move(*own->reply) : Reply{Status::TimedOut};
  open_.erase(own);
  if (reply.status == Status::Failed) {
    throw SystemError(
        Error::tr("{} reported an error: {}", productName(link_.server), reply.error));
  }
  lastError_ = reply.error;
  if (reply.answered()) ++answers_;
  co_return reply;
}

Task<Reply> Connection::insist(Call call) {
  for (;;) {
    Reply reply = co_await exchange(call);
    if (reply.answered()) co_return reply;
    port_->renewSession();
  }
}

void Connection::pause(bool paused) {
  paused_ = paused;
  port_->freeze(paused_ || cut_);
  if (paused_ || cut_) return;
  for (OpenCall& call : open_) {
    if (call.unsent && !call.reply) port_->send(call.ticket, *std::exchange(call.unsent, {}));
  }
}

void Connection::cut(bool cut) {
  cut_ = cut;
  pause(paused_);
}

void Connection::drop() {
  port_->drop();
  std::vector<Ticket> lost;
  lost.reserve(open_.size());
  for (const OpenCall& call : open_) lost.push_back(call.ticket);
  for (const Ticket ticket : lost) onReply(ticket, {Status::ConnectionLost});
}

void Connection::onReply(Ticket ticket, Reply reply) {
  const auto call = std::ranges::find(open_, ticket, &OpenCall::ticket);
  if (call == open_.end() || call->reply) return;
  call->reply = std::move(reply);
  scheduler_.wake(ticket);
}

void Connection::onNotice(const Event& notice) {
  if (onNotice_) onNotice_(notice);
}

}  // namespace locklab
