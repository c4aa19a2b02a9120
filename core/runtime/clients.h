#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/runtime/call_layer.h"
#include "core/runtime/sql.h"

/// What recipes send their commands through. A call is at the step that its request has reached,
/// `acquire` or `release`, unless its command is a step of its own or `at` says otherwise.
namespace locklab {

/// The first word or the pattern of a command, and the line that it stands on.
struct Spelt {
  Spelt(const char* words, Where line = Where::current()) : text(words), where(line) {}

  std::string_view text;
  Where where;
};

template <class Self>
class ServerClient {
 public:
  Self at(Step step) const {
    Self self = static_cast<const Self&>(*this);
    self.step_ = step;
    return self;
  }
  /// For a coroutine that runs beside the request.
  Self aside() const {
    Self self = static_cast<const Self&>(*this);
    self.isAside_ = true;
    return self;
  }

 protected:
  template <class Content>
  Call callOf(Content&& content, Where where, std::optional<Step> ownStep = {}) const {
    Call call{.command = std::forward<Content>(content),
              .server = server_,
              .step = step_.value_or(ownStep.value_or(calls_.step())),
              .where = where,
              .isAside = isAside_};
    call.purpose = purposeOf(call.command);
    return call;
  }

  CallLayer& calls_;

 private:
  friend Self;
  ServerClient(CallLayer& calls, Server server) : calls_(calls), server_(server) {}

  Server server_;
  std::optional<Step> step_;
  bool isAside_ = false;
};

class Redis : public ServerClient<Redis> {
 public:
  explicit Redis(CallLayer& calls) : ServerClient(calls, Server::Redis) {}

  /// A word is a text, a number, a time in ms or a TimeOption. The reply is false for nil, and for
  /// a script's number that is not above 0.
  template <class... Word>
  Task<Reply> call(Spelt verb, const Word&... words) const {
    return send(RedisCommand{verb.text, words...}, verb.where);
  }

  /// Asks all of Redlock's nodes at once, as one step, and gives each this long.
  template <class... Word>
  Task<std::vector<Reply>> callAll(Duration timeout, Spelt verb, const Word&... words) const {
    return calls_.callAll(callOf(RedisCommand{verb.text, words...}, verb.where), timeout);
  }

  void forgetMessages() const { calls_.forgetNotifications(); }
  /// Sleeps until a message, or at most `longest` unless that is 0. False if the subscription was
  /// lost.
  Task<bool> message(Duration longest, Where where = Where::current()) const;

 private:
  Task<Reply> send(RedisCommand&& command, Where where) const;
};

/// As with the real client, once the session has expired each call fails until `renewSession`, so
/// nothing is ever sent in a session it was not meant for.
class ZooKeeper : public ServerClient<ZooKeeper> {
 public:
  struct Creation {
    bool ephemeral = false;
    bool sequential = false;
  };
  struct Reading {
    bool watch = false;
  };

  explicit ZooKeeper(CallLayer& calls) : ServerClient(calls, Server::ZooKeeper) {}

  /// The reply's text is the path that was made.
  Task<Reply> create(std::string_view path, std::string_view data, Creation how,
                     Where where = Where::current()) const;
  /// On a node that is missing, this leaves no watch behind.
  Task<Reply> get(std::string_view path, Reading how = {false},
                  Where where = Where::current()) const;
  Task<Reply> exists(std::string_view path, Reading how = {false},
                     Where where = Where::current()) const;
  Task<Reply> children(std::string_view path, Reading how = {false},
                       Where where = Where::current()) const;
  Task<Reply> remove(std::string_view path, Where where = Where::current()) const;
  Task<Reply> multi(std::vector<ZkRequest> requests, Where where = Where::current()) const;

  /// For `multi`.
  static ZkRequest setting(std::string_view path, std::string_view data) {
    return {ZkVerb::Set, pool::String{path}, std::string{data}};
  }
  static ZkRequest removing(std::string_view path) { return {ZkVerb::Delete, pool::String{path}}; }

  /// Sleeps until the watch on this node fires, the session is lost, or the deadline comes. True if
  /// the node's data was set.
  Task<bool> changed(std::string_view path, Time deadline, Where where = Where::current()) const;
  /// The same for any watch. Gives its node, if one fired.
  Task<std::optional<Notice>> anyChange(Time deadline, Where where = Where::current()) const;
  /// Does nothing while the session lives.
  void renewSession() const { calls_.renewSession(Server::ZooKeeper, Link::Use::Lock); }

 private:
  Task<Reply> read(ZkVerb verb, std::string_view path, Reading how, Where where) const;
};

/// Once the connection has dropped, each statement fails until `reconnect`, so none runs outside
/// the transaction or lock that it was meant for.
class MySql : public ServerClient<MySql> {
 public:
  explicit MySql(CallLayer& calls) : ServerClient(calls, Server::MySql) {}

  /// The reply is false if there was no row to select or change, or a duplicate.
  template <class... Part>
  Task<Reply> run(Spelt pattern, const Part&... parts) const {
    return send(statement(pattern.text, parts...), pattern.where);
  }
  /// For the COMMIT that makes this the stock.
  MySql selling(std::int32_t stock) const;

  /// For a statement that waits for a lock. The server ends a wait for a row by this time;
  /// GET_LOCK has an argument for that.
  MySql until(Time deadline) const;
  /// Does nothing while the connection lives.
  void reconnect() const { calls_.renewSession(Server::MySql, Link::Use::Lock); }

 private:
  Task<Reply> send(SqlStatement&& statement, Where where) const;

  std::optional<std::int32_t> stock_;
  Duration longestWait_{};
};

/// The mutexes, one for each lock, and the one latch that the workers of a process share.
class Process : public ServerClient<Process> {
 public:
  using enum ProcessCall::Verb;

  explicit Process(CallLayer& calls, LockId mutex = {}, std::uint32_t take = 0)
      : ServerClient(calls, {}), mutex_(mutex), take_(take) {}

  /// If the deadline comes first, the take keeps its place until it unlocks.
  Task<Reply> lockMutex(Time deadline, Where where = Where::current()) const {
    return send(LockMutex, deadline, where);
  }
  Task<Reply> unlockMutex(Where where = Where::current()) const {
    return send(UnlockMutex, Time::max(), where);
  }
  /// Puts a new latch in place of the last, and sleeps until that one is opened.
  Task<Reply> awaitNewLatch(Time deadline, Where where = Where::current()) const {
    return at(Step::Wait).send(AwaitNewLatch, deadline, where);
  }
  Task<Reply> openLatch() const {
    return calls_.links().open({}, Link::Use::Process).exchange(ProcessCall{OpenLatch});
  }

 private:
  Task<Reply> send(ProcessCall::Verb verb, Time deadline, Where where) const;

  LockId mutex_;
  std::uint32_t take_;
};

/// How long a wait may be that must end by the deadline: 0 for no limit, and else never 0.
inline Duration timeUntil(Time deadline, Time now) {
  // Redis before 7.0.8 takes a single millisecond for no limit.
  constexpr Duration shortest = 2ms;
  return deadline == Time::max()
             ? 0s
             : std::max<Duration>(std::chrono::ceil<std::chrono::milliseconds>(deadline - now),
                                  shortest);
}

/// "1.500", as Redis and MySQL take a timeout.
std::string inSeconds(Duration time);

}  // namespace locklab
