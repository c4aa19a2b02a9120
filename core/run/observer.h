#pragma once

#include <list>

#include "core/history/state.h"
#include "core/run/engine.h"
#include "core/run/lock_survey.h"
#include "core/run/survey.h"

namespace locklab {

/// A server that leaves a call unanswered for this long is given up.
inline constexpr Duration longestSilence = 4s;

/// The lab's own client of the servers. It sets a run up, surveys the stock and a sampled lock,
/// carries out the faults that act on a server, and clears up. Nothing it sends is recorded.
///
/// The methods that begin a job return at once; the job runs while the engine waits.
class Observer {
 public:
  Observer(const RunHeader& run, const State& state, const Account& account, Engine& engine);
  ~Observer();

  void beginSetUp();
  void beginSurvey(Time now);
  /// For `expire` and `remove`.
  void beginRemoval(WorkerId worker, FaultKind fault);
  /// Gives a key that is now held a fresh TTL, or none.
  void beginExpiryChange(bool expiry);
  /// A server has just been restarted or replaced: look soon, and be patient with it.
  void expectOutage();
  /// A sampled server may have changed, and is worth a look soon.
  void expectChange() { isStirred_ = true; }
  /// Whether the account is as the server was at `time` or later. If not, the next look is at once.
  bool hasCaughtUpWith(Time time);
  /// Drops the other jobs, and spares a server that has been silent for this long.
  void beginClearUp(Duration silence);
  bool anyIsSilentFor(Duration silence) const;

  bool isIdle() const { return scheduler_.isIdle(); }
  bool isActing() const { return actions_ > 0; }
  /// When the next survey should begin. Surveys are sparse, since they share the server with the
  /// race, except when a sampled lock has just changed or is due to, or the lab has just acted.
  Time nextSurveyAt() const;
  /// On the hosts' clock.
  Time lastSurveyEndedAt() const { return lastSurveyEndedAt_; }
  std::optional<Survey> takeSurvey(Time now);

  /// Counts time spent waiting, and sends the heartbeats. Throws SystemError once a server has been
  /// silent too long.
  void checkServers(Duration waited);

 private:
  struct Contact {
    Contact(Host& host, Scheduler& scheduler, Link link) : connection(host, scheduler, link) {}
    Connection connection;
    std::uint64_t answers = 0;
    Duration silence{};
    Duration grace{};
    /// Its members fall silent while they elect a leader.
    bool isEnsemble = false;
  };

  Connection& stock() { return contacts_.front().connection; }
  Connection& lock(Server server) {
    return std::next(contacts_.begin(), std::max(nodeNumber(server), 1))->connection;
  }

  Task<> setUp(Contact& contact);
  Task<> trySubscribing();
  Duration patienceWith(const Contact& contact) const;
  Task<> survey(Time since, bool isInAHurry);
  Task<> act(Server server, Command command);

  const RunHeader& run_;
  const State& state_;
  Engine& engine_;
  FullNames names_;
  LockSurvey lockSurvey_;
  Scheduler scheduler_;
  /// The stock's, then the lock's.
  std::list<Contact> contacts_;

  std::optional<Connection> channel_;
  std::optional<Survey> survey_;
  bool surveying_ = false;
  bool acted_ = false;
  bool isStirred_ = false;
  Time lastSurveyAt_{};
  Time lastSurveyEndedAt_{};
  /// When the last survey that was taken began, and how long it took.
  Time caughtUpWith_ = Time::min();
  Duration surveyTime_{};
  int actions_ = 0;
  /// Until the next heartbeat, while the run's names exist.
  std::optional<Duration> untilHeartbeat_;
};

}  // namespace locklab
