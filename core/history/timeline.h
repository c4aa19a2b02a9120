#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/history/run_header.h"
#include "core/history/state.h"
#include "core/history/track.h"

namespace locklab {

// The values of tracks rise with how much they matter, since merged spans show the highest.

enum class Activity : std::uint8_t {
  Idle,
  Waiting,
  Unguarded,
  /// It holds a lock, and waits for another take.
  Keeping,
  Holding
};
enum class Trouble : std::uint8_t { None, CutOff, Paused, Dead };

/// A moment on a lane.
struct Mark {
  enum class Type : std::uint8_t {
    TurnedAway,
    GaveUp,
    Abandoned,
    Commit,
    Token,
    Read,
    ReadFenced,
    Write,
    WriteUncommitted,
    WriteInDoubt,
    WriteRefused,
    WriteFenced
  };
  Time at;
  std::int32_t value;
  Type type;
};

/// The removal of one worker's entry, and a waiter's watch that it fired.
struct WakeUp {
  enum class Result : std::uint8_t { Fired, Woke, InVain, SleptOn };
  Result resultAt(Time time) const {
    constexpr Duration longestWaking = 5ms;
    if (time >= sleptAgainAt) return Result::InVain;
    if (time >= wokeAt) return Result::Woke;
    return time < at + longestWaking ? Result::Fired : Result::SleptOn;
  }

  Time removedAt;
  Time at;
  WorkerId from;
  WorkerId to;
  Time wokeAt = Time::max();
  Time sleptAgainAt = Time::max();
};

/// From a server's crash until the history shows that it answers again.
struct Outage {
  Server server;
  Time begin;
  Time end = Time::max();
};

/// The locks that a worker holds at some moment, and the one that it waits for.
struct Stance {
  std::vector<LockId> held;
  std::optional<LockId> wanted;

  auto operator<=>(const Stance&) const = default;
};

/// Who has one lock over time.
struct Strip {
  /// The number of the worker that the server names; 0 for none and -1 for a stranger. Where the
  /// lock may be shared, it is the writer that holds it.
  Track owner;
  /// Where it may be shared: how many readers hold it, or how many permits the server has given.
  Track sharers;
};

struct Lane {
  Track activity;
  Track trouble;
  /// 1 while the worker believes that it holds the lock and the server does not back that.
  Track unbacked;
  /// For `Timeline::stanceAt`, where locks have names or takes are nested.
  Track stance;
  std::vector<Mark> marks;
  /// Entries of this worker that ended other than by release.
  std::vector<RemovedEntry> lostLeases;
  /// When it put a new latch in place of its process's last, and slept on that.
  std::vector<Time> latches;
};

/// A run's events as spans over time, built as they come.
class Timeline {
 public:
  explicit Timeline(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  const Lane& lane(WorkerId id) const { return lanes_[indexOf(id)]; }
  std::size_t laneCount() const { return lanes_.size(); }
  const Stance& stanceAt(WorkerId id, Time time) const {
    return stances_[lane(id).stance.spanAt(time).last];
  }
  /// Of the first few locks, by LockId.
  const std::vector<Strip>& strips() const { return strips_; }
  /// The number of holders of a lock while it has too many, else 0.
  const Track& overlap() const { return overlap_; }
  const Track& stock() const { return stock_; }
  /// The initial stock less the sales.
  const Track& expectedStock() const { return expectedStock_; }
  const std::vector<WakeUp>& wakeUps() const { return wakeUps_; }
  /// That of a watch of this worker's which fired at this time, if the worker was waiting.
  const WakeUp* wakeUpOf(WorkerId id, Time firedAt) const;
  const std::vector<Outage>& outages() const { return outages_; }
  bool isDown(Server server, Time time) const;
  /// The FaultFired events.
  const std::vector<Event>& faults() const { return faults_; }

 private:
  struct Pending {
    Time removedAt{};
    ItemId removed;
    /// A sample has shown that the entry of its request has gone.
    bool hasLostIt = false;
    std::optional<std::size_t> wakeUp;
  };

  void updateLane(WorkerId id, Time at, const State& state);
  void updateStance(WorkerId id, Time at, const WorkerState& worker);
  void updateHolders(const Event& event, const State& state);
  void updateStrip(const Event& event, const State& state);
  void addOutcome(const Event& event, const State& state);
  void addMark(const Event& event, const State& state);
  void addRemoval(const Event& event, const State& state);
  void followWakeUps(const Event& event, const State& state);
  void endOutages(const Event& event);

  RunHeader run_;
  bool hasServer_;
  Server lockServer_;
  bool restartsAtOnce_;
  bool isSampled_;
  bool namesHolders_;
  bool isShared_;
  bool hasStances_;
  std::int32_t initialStock_;
  std::int64_t turnedAway_ = 0;
  std::vector<Lane> lanes_;
  std::vector<Pending> pending_;
  std::vector<Strip> strips_;
  std::vector<Stance> stances_{1};
  std::map<Stance, std::int32_t> stanceNumbers_{{{}, 0}};
  std::set<LockId> overfull_;
  Track overlap_;
  Track stock_;
  Track expectedStock_;
  std::vector<WakeUp> wakeUps_;
  std::vector<Event> faults_;
  std::vector<Outage> outages_;
  std::size_t openOutages_ = 0;
};

}  // namespace locklab
