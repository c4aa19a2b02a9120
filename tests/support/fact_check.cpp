#include "tests/support/fact_check.h"

#include <QRegularExpression>

#include <functional>

namespace locklab::test {
namespace {

// Sentences round their times, and the lab looks for an expiry only now and then.
constexpr Duration rounding = 2ms;
constexpr Duration betweenLooks = 250ms;

/// One statement that was found in a sentence. Its parts are `a` and `b`, `n`, and the time `t`.
struct Statement {
  WorkerId a() const { return static_cast<WorkerId>(match.captured("a").toInt()); }
  WorkerId b() const { return static_cast<WorkerId>(match.captured("b").toInt()); }
  std::int32_t n() const { return match.captured("n").toInt(); }
  Time t() const { return 1ms * qRound64(1000 * match.captured("t").toDouble()); }

  State stateAt(Time time) const { return Cursor{run.history()}.moveTo(time); }
  WorkerState workerAt(WorkerId id, Time time) const { return stateAt(time)[id]; }
  /// A stuck run stays as it ended, but for the calls that its end closes.
  const State& end() const { return run.history().latest(); }

  bool any(Time from, Time to, const std::function<bool(const Event&)>& test) const {
    const History& history = run.history();
    for (std::size_t i = history.countUntil(from - 1ns); i < history.countUntil(to); ++i) {
      if (test(history[i])) return true;
    }
    return false;
  }
  bool did(WorkerId id, Kind kind, Time from, Time to) const {
    return any(from, to,
               [&](const Event& event) { return event.worker == id && event.kind == kind; });
  }
  bool fired(std::initializer_list<FaultKind> kinds, Time from, Time to) const {
    return any(from, to, [&](const Event& event) {
      return event.kind == Kind::FaultFired && std::ranges::count(kinds, event.as<FaultKind>()) > 0;
    });
  }
  /// Whether an entry of the worker's went in this way at `t`.
  bool lost(WorkerId id, Removal how, WorkerId by = WorkerId::None) const {
    return any(t() - rounding, std::max(finding.at, t() + betweenLooks), [&](const Event& event) {
      return event.kind == Kind::EntryRemoved && event.id.worker == id &&
             event.as<Removal>() == how && (by == WorkerId::None || event.worker == by);
    });
  }
  bool isAround(WorkerId id, const std::function<bool(const WorkerState&)>& test) const {
    return test(workerAt(id, t() - rounding)) ||
           any(t() - rounding, t() + rounding,
               [&](const Event& event) { return test(workerAt(id, event.at)); });
  }
  /// Whether the worker held the lock at some time from its rival's read to the finding.
  bool held(WorkerId id) const {
    const Time from = finding.reads.empty() ? finding.at : std::ranges::min(finding.reads);
    // A far reader hears of its first read long after the writer has gone.
    if (finding.kind == FindingKind::ChangedUnderReader)
      return did(id, Kind::Granted, 0s, finding.at);
    return !workerAt(id, from - 1ns).holds.empty() || did(id, Kind::Granted, from, finding.at);
  }
  /// The lock that the sentence is about.
  LockId lock() const {
    const std::vector<std::string>& names = run.header().lockNames;
    const QString name = QRegularExpression{"Lock (\\w+):"}.match(text()).captured(1);
    return lockAt((std::ranges::find(names, name.toStdString()) - names.begin()) % names.size());
  }
  QString text() const { return QString::fromStdString(render(finding.cause.text)); }
  const std::deque<Item>& entries() const { return end()[lock()].entries; }
  /// Whether the worker was granted the lock in the take that its oldest entry is of.
  bool wasGrantedItsEntry(WorkerId id) const {
    const auto entry = std::ranges::find(entries(), id, &Item::owner);
    if (entry == entries().end())
      return !end()[id].hasAbandoned &&
             (end()[id].phase != Phase::Waiting || end()[id].lock != lock());
    return any(entry->createdAt, Time::max(), [&](const Event& event) {
      return event.kind == Kind::Granted && event.id == entry->id.request;
    });
  }
  /// Whether the server or the process keeps the lock for the worker, with no expiry.
  bool keepsTheLock(WorkerId id) const {
    if (!run.header().lock.server) return end()[id].isInARequest() || end()[id].hasAbandoned;
    const Item* entry = end()[lock()].ownersEntry();
    if (run.header().isShared()) {
      const auto own = std::ranges::find(entries(), id, &Item::owner);
      entry = own == entries().end() ? nullptr : &*own;
    }
    return entry != nullptr && entry->owner() == id && !end().isExpiring(*entry);
  }
  /// Whether it is so after one of the events at the finding's moment, or for a stuck run at its
  /// end.
  bool isSo(const std::function<bool(const State&)>& test) const {
    State state = stateAt(finding.at - 1ns);
    if (finding.kind == FindingKind::Stuck) return test(end());
    return any(finding.at, finding.at, [&](const Event& event) {
      state.apply(event);
      return test(state);
    });
  }
  /// Whether the worker waits for the lock that the sentence names.
  bool waits(const WorkerState& worker) const {
    const std::string name =
        run.header().hasNamedLocks() ? run.header().lockNames[indexOf(worker.lock)] : "the lock";
    return worker.phase == Phase::Waiting && match.captured("l").toStdString() == name;
  }
  bool waitsForHoldOf(WorkerId waiter, WorkerId holder) const {
    return isSo([&](const State& state) {
      return waits(state[waiter]) && state[holder].holdOn(state[waiter].lock) != nullptr;
    });
  }

  const RunRecord& run;
  const Finding& finding;
  QRegularExpressionMatch match;
};

struct Rule {
  const char* pattern;
  std::function<bool(const Statement&)> holds;
  /// The part that names whom the finding must blame; "" for nobody, and null to leave it open.
  const char* blames = nullptr;
  /// The kinds of fault that it gives as the cause.
  std::vector<FaultKind> faults{};
};

using S = const Statement&;

bool isPaused(const WorkerState& worker) {
  return worker.health == Health::Paused;
}

bool isCut(const WorkerState& worker) {
  return worker.cutFrom != ServerSet::None;
}

bool isHolding(const WorkerState& worker) {
  return !worker.holds.empty();
}

bool isWaiting(const WorkerState& worker) {
  return worker.phase == Phase::Waiting;
}

bool soldTheSame(S s) {
  const auto did = [&](WorkerId id, std::size_t i) {
    return s.workerAt(id, s.finding.reads[i]).read == s.n() &&
           s.any(s.finding.writes[i], s.finding.writes[i], [&](const Event& event) {
             return event.kind == Kind::StockWritten && event.worker == id &&
                    event.value == s.n() - 1;
           });
  };
  return did(s.a(), 0) && did(s.b(), 1);
}

// clang-format off
std::vector<Rule> leaseRules() {
  using enum FaultKind;
  using enum Removal;
  return {
    {"Worker $a .*(TTL|session|lease)(,| ran| expired) ?[a-z ]*at $t", [](S s) { return s.lost(s.a(), Expired) && s.held(s.a()); }, "a"},
    {"Worker $a(,.*,)? was still at work when .* at $t", [](S s) { return s.isAround(s.a(), isHolding); }},
    {"Worker $a had not yet learnt of its grant when .* at $t", [](S s) { return s.isAround(s.a(), isWaiting); }},
    {"Worker $a, with a latency of $n ms", [](S s) { return s.run.header().scenario.workloadOf(s.a()).latency == 1ms * s.n(); }},
    {"Worker $a was paused past .* at $t", [](S s) { return s.isAround(s.a(), isPaused); }, "a", {Pause}},
    {"Worker $a was cut off until .* at $t", [](S s) { return s.isAround(s.a(), isCut); }, "a", {Partition}},
    {"Worker $a was paused, and .* at $t", [](S s) { return s.did(s.a(), Kind::Paused, 0s, s.t()); }, "a", {Pause}},
    {"Worker $a was cut off, and .* at $t", [](S s) { return s.did(s.a(), Kind::CutOff, 0s, s.t()); }, "a", {Partition}},
    {"Worker $a had .* at $t, and then was paused", [](S s) { return s.did(s.a(), Kind::Paused, s.t() - rounding, s.finding.at); }, "a", {Pause}},
    {"Worker $a had .* at $t, and then was cut off", [](S s) { return s.did(s.a(), Kind::CutOff, s.t() - rounding, s.finding.at); }, "a", {Partition}},
    {"Worker $a [^W]*slowed by a delay", [](S s) { return s.did(s.a(), Kind::Delayed, 0s, s.finding.at); }, "a", {Delay}},
    {"Worker $a [^W]*held up by a lost call", [](S s) { return s.any(0s, s.finding.at, [&](const Event& event) { return event.worker == s.a() && event.kind == Kind::Answered && inDoubt(event.as<Status>()); }); }, "a"},
    {"Worker $a was not told when a fault ended its lease at $t", [](S s) { return s.lost(s.a(), ExpiredByFault) && s.fired({Expire}, s.t() - rounding, s.t() + rounding); }, "a", {Expire}},
    {"Worker $a was not told when its lock was deleted by hand at $t", [](S s) { return s.lost(s.a(), RemovedByFault) && s.fired({Remove}, s.t() - rounding, s.t() + rounding); }, "a", {Remove}},
    {"The server lost worker $b's lock .* at $t", [](S s) { return s.held(s.b()) && s.fired({RestartServer, Failover}, s.t() - rounding, s.t() + rounding); }, "", {RestartServer, Failover}},
    {"Worker $a's lock went with its connection at $t", [](S s) { return s.lost(s.a(), ConnectionDropped) && s.did(s.a(), Kind::Disconnected, 0s, s.t() + rounding); }, "a", {Disconnect, LoseRequest, LoseReply}},
    {"Worker $a (removed|.*, then deleted) worker $b's( lock)? at $t", [](S s) { return s.lost(s.b(), Released, s.a()); }, "a"},
    {"Worker $a failed to get the lock, .* at $t", [](S s) { return s.isAround(s.a(), isWaiting); }},
    {"Worker $a took worker $b's lock for late at $t", [](S s) { return s.lost(s.b(), TakenOver, s.a()); }, "a"},
    {"Worker $a's clock was ahead, so at $t it took worker $b", [](S s) { return s.lost(s.b(), TakenOver, s.a()); }, "a", {ClockJump}},
    {"Worker $a's clock was behind .* at $t worker $b took", [](S s) { return s.lost(s.a(), TakenOver, s.b()); }, "a", {ClockJump}},
    {"so worker $b (held the lock too|got in)", [](S s) { return s.held(s.b()); }},
    {"Workers $a and $b are in different processes", [](S s) { return !s.run.header().scenario.inSameProcess(s.a(), s.b()) && s.held(s.a()) && s.held(s.b()); }},
  };
}

std::vector<Rule> stockRules() {
  using enum FaultKind;
  return {
    {"Workers $a and $b both read $n and wrote", soldTheSame},
    {"(since no|No) lock kept them apart", [](S s) { return s.end().grants == 0; }},
    {"Worker $b was paused after reading $n, .* Worker $a had sold", soldTheSame, "b"},
    {"Worker $a was paused (after reading|between its read)", [](S s) { return s.did(s.a(), Kind::Paused, std::ranges::min(s.finding.reads), s.finding.at); }, "a", {Pause}},
    {"Worker $a was cut off between its read", [](S s) { return s.did(s.a(), Kind::CutOff, 0s, s.finding.at); }, "a", {Partition}},
    {"gave both the token $n", [](S s) { return s.workerAt(s.finding.workers[0], s.finding.writes[0]).token == s.n() && s.workerAt(s.finding.workers[1], s.finding.writes[1]).token == s.n() && s.fired({RestartServer, Failover}, 0s, s.finding.at); }},
    {"Worker $a's write of $n, which was in doubt", [](S s) { return s.end().tally.inDoubt > 0; }, "a"},
    {"Worker $a has waited", [](S s) { return isWaiting(s.workerAt(s.a(), s.finding.at)); }, "a"},
  };
}

std::vector<Rule> stuckRules() {
  using enum FaultKind;
  return {
    {"(worker $b will|Worker $a waits behind .* will) wait for ever", [](S s) { return s.end()[std::max(s.a(), s.b())].isInARequest(); }},
    {"Worker $a died", [](S s) { return s.did(s.a(), Kind::Died, 0s, s.finding.at); }, nullptr, {Kill, KillProcess}},
    {"Worker $a is paused for good", [](S s) { return isPaused(s.end()[s.a()]); }, nullptr, {Pause}},
    {"Worker $a is cut off", [](S s) { return isCut(s.end()[s.a()]); }, nullptr, {Partition}},
    {"Worker $a [a-z ]* with the lock,", [](S s) { return s.keepsTheLock(s.a()) && (s.wasGrantedItsEntry(s.a()) || s.run.header().lock.rule != OwnerRule::LowestSequence); }, "a"},
    {"Worker $a [a-z ]* in the queue,", [](S s) { return s.keepsTheLock(s.a()) && !s.wasGrantedItsEntry(s.a()); }, "a"},
    {"Worker $a .* while it holds the mutex", [](S s) { return isHolding(s.end()[s.a()]); }, "a"},
    {"Worker $a died behind a partition", [](S s) { return s.keepsTheLock(s.a()) && isCut(s.end()[s.a()]); }, "a"},
    {"Worker $a .* goes on renewing", [](S s) { return (isHolding(s.end()[s.a()]) || s.end()[s.a()].hasAbandoned) && s.did(s.a(), Kind::EntryRenewed, s.finding.at, Time::max()); }, "a"},
    {"Worker $a (left .* behind|waits behind .* orphan)", [](S s) { return s.keepsTheLock(s.a()); }, "a"},
    {"Worker $a.* left keys with no expiry", [](S s) { return s.end()[s.a()].entries > 0; }},
    {"A failover brought back worker $b's", [](S s) { return s.keepsTheLock(s.b()) && s.did(s.b(), Kind::ReleaseBegan, 0s, s.finding.at); }, "", {Failover}},
    {"one of workers $a, $b", [](S s) { return s.entries().empty() && s.finding.cause.blames.size() > 1; }},
    {"The lock is free, but nothing will wake worker $a", [](S s) { return s.entries().empty() && s.run.header().lock.server && isWaiting(s.end()[s.a()]); }, "a"},
  };
}
std::vector<Rule> takeRules() {
  using enum FaultKind;
  const auto takesOf = [](S s, WorkerId id) { return s.run.header().scenario.workloadOf(id).takes; };
  return {
    {"worker $a waits for $l, which worker $b holds", [](S s) { return s.waitsForHoldOf(s.a(), s.b()); }},
    {"worker $a waits for $l, which it holds itself", [](S s) { return s.waitsForHoldOf(s.a(), s.a()); }, "a"},
    {"worker $a waits for $l behind worker $b, a writer", [](S s) { return s.isSo([&](const State& state) { return s.waits(state[s.a()]) && s.waits(state[s.b()]) && state[s.b()].mode == Mode::Write; }); }},
    {"Worker $a was waiting (for|to take) .* at $t", [](S s) { return s.isAround(s.a(), [](const WorkerState& worker) { return isWaiting(worker) && isHolding(worker); }); }},
    {"Worker $a took .* and worker $b took", [=](S s) { return std::ranges::find_first_of(takesOf(s, s.a()), takesOf(s, s.b())) == takesOf(s, s.a()).end(); }},
    {"Worker $a had released the lock before it committed", [](S s) { return s.any(0s, Time::max(), [&](const Event& event) { return event.worker == s.a() && event.step == Step::Commit; }) && s.did(s.a(), Kind::ReleaseBegan, 0s, s.finding.at); }, "a"},
    {"Worker $a read .* and then $n, which worker $b had written", [](S s) { return s.isSo([&](const State& state) { return state[s.a()].read == s.n(); }) && s.any(0s, s.finding.at, [&](const Event& event) { return event.kind == Kind::Called && writesStock(event) && event.worker == s.b() && event.value == s.n(); }); }},
    {"$n workers held .* permits", [](S s) { return s.isSo([&](const State& state) { return std::ssize(state[s.lock()].holders) == s.n(); }); }},
    {"lost its count of permits .* at $t", [](S s) { return s.fired({RestartServer, Failover}, s.t() - rounding, s.t() + rounding); }, "", {RestartServer, Failover}},
    {"Worker $a abandoned its request", [](S s) { return s.end()[s.a()].hasAbandoned; }, nullptr, {Abandon}},
    {"Worker $a .* with its sale uncommitted", [](S s) { return s.end()[s.a()].hasUncommitted; }, "a"},
    {"Workers? $a.* will never give", [](S s) { return freePermits(s.end()[s.lock()], s.run.header()) == 0 && s.did(s.a(), Kind::Called, 0s, s.finding.at); }},
  };
}
// clang-format on

const std::vector<std::pair<QRegularExpression, Rule>>& rules() {
  static const auto all = [] {
    std::vector<std::pair<QRegularExpression, Rule>> made;
    for (const std::vector<Rule>& group : {leaseRules(), stockRules(), stuckRules(), takeRules()}) {
      for (const Rule& rule : group) {
        QString pattern{rule.pattern};
        pattern.replace("$l", R"((?<l>the lock|\w+))");
        pattern.replace("$t", R"((?<t>\d+\.\d{3}) s)");
        pattern.replace(QRegularExpression{R"(\$([abn]))"}, R"((?<\1>\d+))");
        made.emplace_back(QRegularExpression{pattern}, rule);
      }
    }
    return made;
  }();
  return all;
}

}  // namespace

FactCheck::FactCheck(const RunRecord& run, const Finding& finding) {
  const QString text = QString::fromStdString(render(finding.cause.text));
  bool anyStatement = false;
  for (const auto& [pattern, rule] : rules()) {
    // What a reader saw is a statement of its own, ahead of the cause.
    const QRegularExpressionMatch inCause = pattern.match(text.section("written meanwhile. ", -1));
    const Statement statement{run, finding,
                              inCause.hasMatch() || !QString{rule.pattern}.contains("had written")
                                  ? inCause
                                  : pattern.match(text)};
    if (!statement.match.hasMatch()) continue;
    anyStatement = true;
    if (!rule.holds(statement)) falsehood = QString{"not so: "} + rule.pattern;
    if (rule.blames != nullptr) {
      std::vector<WorkerId> named;
      if (*rule.blames != 0) named = {*rule.blames == 'a' ? statement.a() : statement.b()};
      // Each of a semaphore's permits is in the way.
      const bool isAmongThem = finding.kind == FindingKind::Stuck &&
                               run.header().scenario.permits > 1 &&
                               std::ranges::starts_with(finding.cause.blames, named);
      if (named != finding.cause.blames && !isAmongThem)
        falsehood = QString{"blames another than: "} + rule.pattern;
    }
    if (statement.match.hasCaptured("t")) lostAt = statement.t();
    if (!rule.faults.empty()) blamedFaults.push_back({rule.faults, statement.a()});
  }
  if (!anyStatement || text.contains("cause is unknown")) falsehood = "it gives no cause";
}

}  // namespace locklab::test
