#include "core/runtime/connection.h"

#include <algorithm>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {

Connection::Connection(Host& host, Scheduler& scheduler, Link link, NoticeHandler onNotice)
    : scheduler_(scheduler),
      link_(link),
      onNotice_(std::move(onNotice)),
      port_(host.connect(link, *this)) {}

Task<Reply> Connection::exchange(Call call, Time deadline) {
  const Scheduler::Park answered = send(call, deadline);
  co_await answered;
  Reply reply;
  receive(answered.ticket, reply);
  co_return reply;
}

Scheduler::Park Connection::send(const Call& call, Time deadline) {
  const Ticket ticket = scheduler_.newTicket();
  OpenCall& open = open_.emplace_back(ticket);
  if (cut_) {
    open.unsent = call;
  } else {
    port_->send(ticket, call);
  }
  scheduler_.wakeAt(deadline, ticket);
  return scheduler_.park(ticket);
}

void Connection::receive(Ticket ticket, Reply& reply) {
  const auto own = std::ranges::find(open_, ticket, &OpenCall::ticket);
  if (own->reply) {
    reply = std::move(*own->reply);
  } else {
    reply.status = Status::TimedOut;
  }
  open_.erase(own);
  const Enclosure& enclosed = reply.enclosed();
  if (!enclosed.advice.empty()) throw SystemError(enclosed.advice);
  if (enclosed.denied) {
    throw AccessDenied(Error::tr(
        "{} refused access. Check the user, the password and what that user may do. It said: {}",
        productName(link_.server), withoutControls(enclosed.error)));
  }
  if (reply.status == Status::Failed)
    throw SystemError(Error::tr("{} reported an error: {}", productName(link_.server),
                                withoutControls(enclosed.error)));
  isBusy_ = reply.status == Status::Busy;
  if (reply.answered()) {
    lastError_.clear();
    ++answers_;
  } else {
    lastError_ = enclosed.error;
  }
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
  if (!cut && std::exchange(dropsWhenHealed_, false)) port_->drop();
  pause(paused_);
}

void Connection::drop() {
  dropsWhenHealed_ = cut_;
  if (!cut_) port_->drop();
  std::vector<Ticket> lost;
  lost.reserve(open_.size());
  for (const OpenCall& call : open_) lost.push_back(call.ticket);
  for (const Ticket ticket : lost) onReply(ticket, {Status::ConnectionLost});
}

void Connection::abandon() {
  open_.clear();
  onNotice_ = {};
}

void Connection::onReply(Ticket ticket, Reply&& reply) {
  const auto call = std::ranges::find(open_, ticket, &OpenCall::ticket);
  if (call == open_.end() || call->reply) return;
  call->reply = std::move(reply);
  scheduler_.wake(ticket);
}

void Connection::onNotice(const Event& notice) {
  if (onNotice_) onNotice_(notice);
}

}  // namespace locklab
