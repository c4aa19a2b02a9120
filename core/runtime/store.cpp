#include "core/runtime/store.h"

#include "core/runtime/stock_commands.h"

namespace locklab {

Call Store::callOf(Command command, Purpose purpose, Step step, Where where) const {
  return {std::move(command), server_, Link::Use::Stock, step, purpose, where};
}

std::int32_t Store::stockIn(const Reply& reply) const {
  return reply ? locklab::stockIn(reply, server_) : 0;
}

Task<Reply> Store::read(std::int64_t token, Where where) {
  Call call = callOf(stockReading(server_, name, token), Purpose::ReadStock, Step::Read, where);
  call.fencingToken = token;
  return token != noToken && server_ == Server::ZooKeeper ? readFencedZnode(std::move(call))
                                                          : send(std::move(call));
}

Task<Reply> Store::write(std::int32_t stock, std::int64_t token, Where where) {
  Call call =
      callOf(stockWriting(server_, name, stock, token), Purpose::WriteStock, Step::Write, where);
  call.stock = stock;
  call.fencingToken = token;
  return token != noToken && server_ == Server::ZooKeeper ? writeFencedZnode(std::move(call))
                                                          : send(std::move(call));
}

Task<> Store::prepare(std::int32_t stock, std::int64_t token, Where where) {
  Call begin = callOf(SqlStatement{"BEGIN"}, Purpose::Look, Step::Write, where);
  begin.isAStep = false;
  Call update =
      callOf(stockWriting(server_, name, stock, token), Purpose::PrepareStock, Step::Write, where);
  update.stock = stock;
  update.fencingToken = token;
  Reply updated;
  do {
    co_await send(begin);
    updated = co_await calls_.callAgain(update);
  } while (!updated.answered());
  checkStockExists(updated, server_);
  if (updated) {
    uncommitted_ = stock;
  } else {
    begin.command = SqlStatement{"ROLLBACK"};
    co_await send(begin);
  }
}

Task<bool> Store::commit(Where where) {
  Call call = callOf(SqlStatement{"COMMIT"}, Purpose::WriteStock, Step::Commit, where);
  call.stock = *std::exchange(uncommitted_, {});
  const Reply committed = co_await calls_.call(std::move(call));
  co_return !maySendAgain(committed.status);
}

Task<Reply> Store::read(Command command, Where where) {
  return send(callOf(std::move(command), Purpose::ReadStock, Step::Read, where));
}

Task<Reply> Store::write(Purpose purpose, std::int32_t stock, Command command, Where where) {
  Call call = callOf(std::move(command), purpose, Step::Write, where);
  call.stock = stock;
  return send(std::move(call));
}

Task<Reply> Store::send(Call call) {
  for (;;) {
    Reply reply = co_await calls_.callAgain(call);
    checkStockExists(reply, server_);
    if (writesStock(call.purpose) ? !maySendAgain(reply.status) : reply.answered()) co_return reply;
    calls_.renewSession(server_, Link::Use::Stock);
  }
}

// The worker itself compares the tokens, and sets the version that it read.
Task<Reply> Store::readFencedZnode(Call get) {
  get.isAStep = false;
  co_await calls_.gate().pass(Step::Read, &Fault::before, get.where);
  Reply read;
  while ((read = co_await send(get))) {
    Call raise = callOf(stockWriting(server_, name, stockIn(read), get.fencingToken),
                        Purpose::Change, Step::Read, get.where);
    raise.isAStep = false;
    std::get<ZkRequest>(raise.command).version = read.as<ZkAnswer>().stat.version;
    const Reply raised = co_await send(raise);
    version_ = raised.as<ZkAnswer>().stat.version;
    if (raised) break;
  }
  co_await calls_.gate().pass(Step::Read, &Fault::after, get.where);
  co_return read;
}

Task<Reply> Store::writeFencedZnode(Call set) {
  Call get = callOf(stockReading(server_, name), Purpose::Look, Step::Write, set.where);
  get.fencingToken = set.fencingToken;
  get.stock = set.stock;
  get.isAStep = set.isAStep = false;
  co_await calls_.gate().pass(Step::Write, &Fault::before, set.where);
  Reply reply;
  do {
    std::get<ZkRequest>(set.command).version = version_;
    reply = co_await send(set);
    if (reply.status != Status::Refused) break;
    reply = co_await send(get);
    version_ = reply.as<ZkAnswer>().stat.version;
  } while (reply);
  co_await calls_.gate().pass(Step::Write, &Fault::after, set.where);
  co_return reply;
}

}  // namespace locklab
