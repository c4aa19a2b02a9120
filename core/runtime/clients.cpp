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

Task<std::optional<Notice>> ZooKeeper::anyChange(Time deadline, Where where) const {
  return calls_.sleepUntilNotified(timeUntil(deadline, calls_.scheduler().now()), where);
}

Task<bool> ZooKeeper::changed(std::string_view path, Time deadline, Where where) const {
  for (;;) {
    const std::optional<Notice> notice = co_await anyChange(deadline, where);
    if (!notice || notice->type != Notice::Type::WatchFired) co_return false;
    // A take that gave up has left its watch behind.
    if (notice->name == path) co_return notice->cause == WatchCause::Changed;
  }
}

MySql MySql::until(Time deadline) const {
  MySql self = *this;
  self.longestWait_ = timeUntil(deadline, calls_.scheduler().now());
  return self;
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
  if (call.step == Step::Read) call.purpose = Purpose::ReadStock;
  call.longestWait = longestWait_;
  // WAIT counts whole seconds. MariaDB and MySQL each skip the other's comment.
  if (locksRow && longestWait_ > 0s) {
    const std::string_view text = std::get<SqlStatement>(call.command).text;
    call.command = locklab::statement(
        "/*M! SET STATEMENT max_statement_time = {} FOR */ SELECT /*+ MAX_EXECUTION_TIME({}) */{}",
        inSeconds(longestWait_), toMilliseconds(longestWait_), text.substr(text.find(' ')));
  }
  if (stock_) call.purpose = Purpose::WriteStockIfUnchanged;
  call.stock = stock_.value_or(0);
  return calls_.call(std::move(call));
}

Task<Reply> Process::send(ProcessCall::Verb verb, Time deadline, Where where) const {
  Call made = callOf(ProcessCall{verb, mutex_, take_}, where);
  made.use = Link::Use::Process;
  const Time now = calls_.scheduler().now();
  made.longestWait = timeUntil(deadline, now);
  if (made.longestWait > 0s) made.deadline = now + made.longestWait;
  return calls_.call(std::move(made));
}

std::string inSeconds(Duration time) {
  return fmt::format("{}.{:03}", time / 1s, time % 1s / 1ms);
}

}  // namespace locklab
