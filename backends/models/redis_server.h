#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backends/models/outbox.h"
#include "core/models/redis_keys.h"
#include "core/protocol/command.h"

namespace locklab::sim {

/// A Redis that saves nothing, with one replica.
class RedisServer {
 public:
  void serve(Caller caller, const Command& command, Time now, Outbox& outbox);
  void disconnect(ClientId client, Outbox& outbox);
  /// `advance` has nothing to do before this.
  Time nextDue() const;
  /// Expires keys, and ends the pops that have waited long enough.
  void advance(Time now, Outbox& outbox);
  /// Every connection has been dropped.
  void restart(Time now, Outbox& outbox);

  /// False once the replica has taken over.
  bool cutReplica();
  /// The next restart is a failover.
  void promoteReplica() { isFailingOver_ = true; }

  auto fields() const {
    return std::tie(keys_, replica_, hasFailedOver_, subscribers_, poppers_, transactions_);
  }

 private:
  using Line = std::vector<std::string>;
  struct Popper {
    auto fields() const { return std::tie(command, deadline); }

    Ticket ticket;
    Line command;
    Time deadline;
  };
  /// From WATCH or MULTI to EXEC.
  struct Transaction {
    auto fields() const { return std::tie(watched, queued, isSpoilt, hasBadCommand); }

    std::set<std::string, std::less<>> watched;
    std::optional<std::vector<Line>> queued;
    bool isSpoilt = false;
    bool hasBadCommand = false;
  };

  /// For a connection. Nothing if it has to wait.
  std::optional<RedisAnswer> take(Caller caller, const RedisVerbInfo& verb, Words command, Time now,
                                  Outbox& outbox);
  RedisAnswer transact(ClientId client, RedisVerb verb, Words command, Time now, Outbox& outbox);
  RedisAnswer subscribe(ClientId client, RedisVerb verb, Words channels);
  /// Also within a script or a transaction.
  RedisAnswer run(const RedisVerbInfo& verb, Words command, Time now, Outbox& outbox);
  RedisAnswer popAny(Words command, Time now);
  void servePoppers(Time now, Outbox& outbox);
  void forgetPopper(ClientId client);
  void report(ClientId author, Removal cause, Time now, Outbox& outbox);

  RedisKeys keys_;
  /// What the replica had when it was cut off. Until then it has everything.
  std::optional<RedisKeys> replica_;
  bool isFailingOver_ = false;
  bool hasFailedOver_ = false;
  /// By channel, in order of subscribing.
  std::map<std::string, std::vector<ClientId>, std::less<>> subscribers_;
  std::map<ClientId, Popper> poppers_;
  /// The poppers by list, in order of arrival, and by deadline.
  std::multimap<std::string, ClientId, std::less<>> poppersOn_;
  std::set<std::pair<Time, ClientId>> popDeadlines_;
  std::vector<std::string> listsFilled_;
  std::map<ClientId, Transaction> transactions_;
};

}  // namespace locklab::sim
