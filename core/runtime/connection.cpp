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

Task<Reply> Connection::exchange(Command command) {
  const Ticket ticket = scheduler_.newTicket();
  Reply reply;
  co_await send(ticket, command, Time::max(), reply);
  receive(ticket, reply);
  co_return reply;
}

Scheduler::Park Connection::send(Ticket ticket, const Command& command, Time deadline,
                                 Reply& reply) {
  reply.status = Status::TimedOut;
  OpenCall& open = open_.emplace_back(ticket, &reply);
  if (cut_) {
    open.unsent = std::make_unique<Command>(command);
  } else {
    port_->send(ticket, command);
  }
  scheduler_.wakeAt(deadline, ticket);
  return scheduler_.park(ticket);
}

void Connection::receive(Ticket ticket, const Reply& reply) {
  open_.erase(std::ranges::find(open_, ticket, &OpenCall::ticket));
  isBusy_ = reply.status == Status::Busy;
  if (reply.answered()) {
    lastError_.clear();
    ++answers_;
    return;
  }
  const auto& [why, type] = reply.as<Failure>();
  if (type == Failure::Type::Advice) throw SystemError(why);
  if (type == Failure::Type::Denial) {
    throw AccessDenied(Error::tr(
        "{} refused access. Check the user, the password and what that user may do. It said: {}",
        productName(link_.server), withoutControls(why)));
  }
  if (reply.status == Status::Failed)
    throw ErrorReply(
        Error::tr("{} reported an error: {}", productName(link_.server), withoutControls(why)),
        why.size());
  lastError_ = why;
}

Task<Reply> Connection::retryUntilAnswered(Command command) {
  for (;;) {
    Reply reply = co_await exchange(command);
    if (reply.answered()) co_return reply;
    port_->renewSession();
  }
}

void Connection::pause(bool paused) {
  paused_ = paused;
  port_->freeze(paused_ || cut_);
  if (paused_ || cut_) return;
  for (OpenCall& call : open_) {
    if (call.unsent && call.reply != nullptr)
      port_->send(call.ticket, *std::exchange(call.unsent, {}));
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
  if (call == open_.end() || call->reply == nullptr) return;
  *std::exchange(call->reply, nullptr) = std::move(reply);
  scheduler_.wake(ticket);
}

void Connection::onNotice(const Notice& notice) {
  if (onNotice_) onNotice_(notice);
}

}  // namespace locklab
