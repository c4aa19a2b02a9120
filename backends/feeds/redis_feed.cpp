#include <chrono>
#include <thread>

#include "backends/feeds/feed.h"
#include "backends/feeds/replica_link.h"
#include "core/run/lock_survey.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr std::string_view markChannel = "locklab:mark";
constexpr Duration longestSubscription = 10s;
// A read waits this long for its mark. After that the workers' events wait instead, but not for
// ever, since the lab must go on to find that a server has died.
constexpr Duration markPatience = 5ms;
constexpr Duration longestLag = 1s;

Time wallClock() {
  return std::chrono::system_clock::now().time_since_epoch();
}

/// Keeps a copy of the server's keys by applying its stream to the model's.
///
/// The stream does not say who wrote. So a port signs each call beforehand, by a PUBLISH, which is
/// in the stream too. A claim needs none, since its value is its author's id.
class RedisFeed final : public Feed {
 public:
  RedisFeed(const RunHeader& run, Server server, const Address& address)
      : server_(server), writer_(run), prefix_(lockPrefixOf(run)), isDriven_(run.lock.isDriven()) {
    attach(address, Removal::Unknown);
    if (!link_)
      throw SystemError(Error::tr(
          "The private Redis server would not send its changes. Check that the disk is not full."));
  }

  Time read(Time now, bool workersHaveActed, std::vector<FedChange>& changes) override {
    now_ = now;
    wallNow_ = wallClock();
    const bool isKeyDue = wallNow_ - 1ms >= keys_.nextDeadline();
    if (link_ && !mark_ && (workersHaveActed || isKeyDue || wholeUntil_ < actedAt_)) {
      mark_ = {now, wallNow_};
      link_->tell(RedisCommand{"PUBLISH", markChannel, ""});
    }
    if (workersHaveActed) actedAt_ = now;
    const bool waits = mark_ && mark_->at == now;
    do {
      receive(waits ? markPatience : 0s);
    } while (waits && mark_ && wallClock() < wallNow_ + markPatience);
    if (std::exchange(isOutOfStep_, false)) attach(Address{address_}, Removal::Unknown);
    if (!mark_ && wholeUntil_ >= actedAt_) wholeUntil_ = now;
    changes.insert(changes.end(), changes_.begin(), changes_.end());
    changes_.clear();
    return link_ ? std::max(wholeUntil_, now - longestLag) : now;
  }

  void moveTo(const Address& address) override {
    receive(0s);
    attach(address, Removal::ServerLostIt);
  }

 private:
  struct Mark {
    Time at;
    Time wall;
  };

  void attach(const Address& address, Removal cause) {
    address_ = address;
    mark_.reset();
    const Time deadline = wallClock() + longestSubscription;
    while (!(link_ = ReplicaLink::open(address, longestSubscription)) && wallClock() < deadline)
      std::this_thread::sleep_for(2ms);
    const auto dump = link_ ? link_->ask(dumpingKeys(prefix_, markChannel)) : std::nullopt;
    if (!dump) return link_.reset();
    isBeforeDump_ = true;
    isInMulti_ = false;
    signature_ = {};
    now_ += wallClock() - std::exchange(wallNow_, wallClock());
    keys_.replaceWith(keysIn(*dump, wallNow_));
    report(cause, {});
  }

  void receive(Duration patience) {
    if (link_ && link_->receive(patience, [this](Words command) { take(command); })) return;
    link_.reset();
    mark_.reset();
  }

  void take(Words command) {
    const RedisVerbInfo& verb = redisVerbNamed(command.front());
    if (verb.verb == RedisVerb::Publish && command.size() == 3)
      return takeMessage(command[1], command[2]);
    if (isBeforeDump_ || isOption(command.front(), "SELECT") ||
        isOption(command.front(), "REPLCONF") || verb.verb == RedisVerb::Ping)
      return;
    if (verb.verb == RedisVerb::Multi || verb.verb == RedisVerb::Exec) {
      isInMulti_ = verb.verb == RedisVerb::Multi;
    } else if (command.size() < 2 || !writer_.isOfTheLock(command[1], server_)) {
      return;
    } else if (verb.verb == RedisVerb::Unlink && keys_.deadlineOf(command[1]) <= wallClock()) {
      // The server is set to tell an expiry from a DEL in this way.
      if (writes_ == 0) return expireUntil(keys_.deadlineOf(command[1]));
      keys_.run(verb, command, {});
    } else if (verb.verb != RedisVerb::Unlink ||
               keys_.run(redisVerbNamed("EXISTS"), command, {}).integer > 0) {
      // A replica expires nothing by itself.
      isOutOfStep_ = keys_.run(verb, command, {}).type == RedisAnswer::Type::Error || isOutOfStep_;
      const bool claims =
          verb.verb == RedisVerb::SetNx || (verb.verb == RedisVerb::Set && command.size() > 3);
      claimant_ = ++writes_ == 1 && claims && !isDriven_ ? findRequestId(command[2]).worker
                                                         : WorkerId::None;
    }
    if (isInMulti_ || std::exchange(writes_, 0) == 0) return;
    const FedChange signature = std::exchange(signature_, {});
    report(Removal::Released,
           claimant_ != WorkerId::None ? FedChange{{.worker = claimant_}} : signature);
  }

  void takeMessage(std::string_view channel, std::string_view message) {
    if (channel == authorChannel) {
      const std::size_t space = message.find(' ');
      signature_ = {
          .event = {.worker =
                        static_cast<WorkerId>(parseInteger(message.substr(0, space)).value_or(0))},
          .call = static_cast<std::int32_t>(parseInteger(message.substr(space + 1)).value_or(0))};
    } else if (channel == markChannel && !std::exchange(isBeforeDump_, false) && mark_) {
      // Redis keeps a key through the millisecond of its deadline.
      expireUntil(mark_->wall - 1ms);
      wholeUntil_ = std::exchange(mark_, {})->at;
    }
  }

  // The server itself removes an expired key up to seconds later.
  void expireUntil(Time limit) {
    for (Time deadline{}; (deadline = keys_.nextDeadline()) <= limit;) {
      keys_.expire(deadline);
      report(Removal::Expired, {{.at = now_ + (deadline + 1ms - wallNow_)}});
    }
  }

  void report(Removal cause, FedChange fed) {
    keys_.report(wallNow_, cause, [&](const Change& change) {
      std::optional<Event> event = writer_.eventOf(change, server_, WorkerId::None);
      if (!event) return;
      event->at = fed.event.at;
      event->worker = fed.event.worker;
      changes_.push_back({*event, now_, fed.call, std::exchange(fed.isSequel, true)});
    });
  }

  Server server_;
  ChangeWriter writer_;
  std::string prefix_;
  bool isDriven_;
  Address address_;
  std::unique_ptr<ReplicaLink> link_;
  RedisKeys keys_;
  std::vector<FedChange> changes_;
  /// One moment on the run's clock and on the server's.
  Time now_{};
  Time wallNow_ = wallClock();
  /// Once this comes back through the stream, all that the server did before it has come.
  std::optional<Mark> mark_;
  Time wholeUntil_{};
  Time actedAt_{};
  FedChange signature_;
  WorkerId claimant_ = WorkerId::None;
  /// Of the command or transaction that is being read.
  int writes_ = 0;
  bool isInMulti_ = false;
  bool isBeforeDump_ = false;
  /// The server has run a command that the model lacks, so its keys must be read afresh.
  bool isOutOfStep_ = false;
};

}  // namespace

std::unique_ptr<Feed> followRedis(const RunHeader& run, Server server, const Address& address) {
  return std::make_unique<RedisFeed>(run, server, address);
}

}  // namespace locklab
