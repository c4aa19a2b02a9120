#include "core/runtime/clients.h"

namespace locklab {

Task<Reply> Redis::send(RedisCommand&& command, Where where) const {
  const RedisVerb verb = command.verb();
  const bool isOfAChannel = verb == RedisVerb::Subscribe || verb == RedisVerb::Unsubscribe;
  const bool waits = verb == RedisVerb::Blpop || verb == RedisVerb::Brpop;
  Call call = callOf(std::move(command), where,
                     isOfAChannel ? Step::Subscribe
                     : waits      ? std::optional{Step::Wait}
                                  : std::nullopt);
  if (isOfAChannel) call.use = Link::Use::Channel;
  return calls_.call(std::move(call));
}

Task<bool> Redis::message(Duration longest, Where where) const {
  if (calls_.takeSessionLoss()) co_return false;
  co_await calls_.sleepUntilNotified(longest, where);
  co_return !calls_.takeSessionLoss();
}

Task<Reply> ZooKeeper::create(std::string_view path, std::string_view data, Creation how,
                              Where where) const {
  return calls_.call(callOf(ZkRequest{.verb = ZkVerb::Create,
                                      .path{path},
                                      .data{data},
                                      .isEphemeral = how.ephemeral,
                                      .isSequential = how.sequential},
                            where));
}

Task<Reply> ZooKeeper::read(ZkVerb verb, std::string_view path, Reading how, Where where) const {
  const std::optional<Step> step = verb == ZkVerb::Children ? Step::List
                                   : how.watch              ? std::optional{Step::Watch}
                                                            : std::nullopt;
  return calls_.call(
      callOf(ZkRequest{.verb = verb, .path{path}, .watches = how.watch}, where, step));
}

Task<Reply> ZooKeeper::get(std::string_view path, Reading how, Where where) const {
  return read(ZkVerb::Get, path, how, where);
}

Task<Reply> ZooKeeper::exists(std::string_view path, Reading how, Where where) const {
  return read(ZkVerb::Exists, path, how, where);
}

Task<Reply> ZooKeeper::children(std::string_view path, Reading how, Where where) const {
  return read(ZkVerb::Children, path, how, where);
}

Task<Reply> ZooKeeper::remove(std::string_view path, Where where) const {
  return calls_.call(callOf(removing(path), where));
}

Task<Reply> ZooKeeper::multi(std::vector<ZkRequest> requests, Where where) const {
  return calls_.call(callOf(ZkMulti{std::move(requests)}, where));
}

Task<bool> ZooKeeper::changed(Where where) const {
  co_return co_await calls_.sleepUntilNotified(0s, where) == WatchCause::Changed;
}

MySql MySql::selling(std::int32_t stock) const {
  MySql self = *this;
  self.stock_ = stock;
  return self;
}

Task<Reply> MySql::send(SqlStatement&& statement, Where where) const {
  // The stock's is the only row that a recipe locks.
  const bool locksRow = statement.text.ends_with("FOR UPDATE");
  Call call = callOf(std::move(statement), where);
  if (locksRow) call.purpose = Purpose::LockStock;
  if (stock_) call.purpose = Purpose::WriteStockIfUnchanged;
  call.stock = stock_.value_or(0);
  return calls_.call(std::move(call));
}

Task<Reply> Process::send(ProcessCall call, Where where) const {
  Call made = callOf(call, where);
  made.use = Link::Use::Process;
  return calls_.call(std::move(made));
}

}  // namespace locklab
