#include "core/runtime/connection.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {

Connection::Connection(Host& host, Scheduler& scheduler, Server server, WorkerId lockOf,
                       NoticeHandler onNotice)
    : scheduler_(scheduler),
      server_(server),
      onNotice_(std::move(onNotice)),
      port_(host.connect(server, lockOf, *this)) {}

Task<Reply> Connection::exchange(Call call) {
  const Ticket ticket = scheduler_.newTicket();
  port_->send(ticket, call);
  ++waiting_;
  co_await scheduler_.park(ticket);
  --waiting_;

  const auto arrival = std::ranges::find(arrived_, ticket, &std::pair<Ticket, Reply>::first);
  Reply reply = std::move(arrival->second);
  arrived_.erase(arrival);
  if (reply.status == Status::Failed) {
    throw SystemError(std::string{productName(server_)} + " reported an error: " + reply.error);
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

void Connection::onReply(Ticket ticket, Reply reply) {
  arrived_.emplace_back(ticket, std::move(reply));
  scheduler_.wake(ticket);
}

void Connection::onNotice(const Event& notice) {
  if (onNotice_) onNotice_(notice);
}

Call readStock(Server store) {
  return {store == Server::Redis ? Op::RedisGet : Op::ZkGet, {Object::Stock}};
}

Call writeStock(Server store, std::int32_t value) {
  return {store == Server::Redis ? Op::RedisSet : Op::ZkSet, {Object::Stock}, value};
}

std::int32_t stockIn(const Reply& reply, Server store) {
  if (reply.ok()) return reply.value;
  throw SystemError("The stock has gone from " + std::string{productName(store)} +
                    ": the server was restarted or cleared during the run. Run it again.");
}

}  // namespace locklab
