#include <rapidcheck.h>

#include <QTest>

#include <set>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/property.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr std::size_t lockCount = 3;

/// Workers that take and release locks at random, and the answers by brute force.
class Tangle {
 public:
  Tangle(std::vector<Mode> modes, int permits)
      : modes_(std::move(modes)),
        permits_(permits),
        actors_(modes_.size()),
        story_(static_cast<int>(modes_.size()),
               {.rule = OwnerRule::Leases, .server = Server::Redis, .sharesReads = true},
               {.takes = {"a", "b", "c"}, .permits = permits}) {}

  /// With `grantsAnyway`, the lock is a broken one.
  void move(std::size_t who, std::size_t lock, bool releases, bool grantsAnyway) {
    Actor& actor = actors_[who];
    if (!actor.wanted && releases && !actor.held.empty()) return release(who);
    if (!actor.wanted && actor.held.size() < 3) {
      actor.wanted = lock;
      ++actor.serial;
      note(who, actor.held.empty() ? Kind::RequestBegan : Kind::TakeBegan, lock);
    }
    if (!actor.wanted) return;
    if (grantsAnyway || fits(who, [](std::size_t) { return true; })) return grant(who);
    note(who, Kind::Slept, *actor.wanted);
    if (!std::exchange(actor.isBlocked, true) && isOnADeadCycle(who))
      closings_.push_back(story_.now());
  }

  void check() {
    const Report report = story_.end(50).report();
    RC_ASSERT(report.mostHolders == mostHolders_);
    RC_ASSERT((report.verdicts().exclusion == Verdict::Violated) == !violations_.empty());
    std::vector<Time> violations;
    std::vector<Time> closings;
    for (const Finding& finding : report.findings) {
      (finding.kind == FindingKind::Deadlock ? closings : violations).push_back(finding.at);
      if (finding.kind == FindingKind::Deadlock) checkCycle(finding);
    }
    RC_ASSERT(violations == violations_);
    // A semaphore with more holders than permits has no rule for who may go on.
    if (permits_ == 1 || violations_.empty()) RC_ASSERT(closings == closings_);
  }

  std::size_t deadlocks() const { return closings_.size(); }

 private:
  struct Actor {
    std::vector<std::size_t> held;
    std::optional<std::size_t> wanted;
    std::uint32_t serial = 0;
    bool isBlocked = false;
  };

  void note(std::size_t who, Kind kind, std::size_t lock) {
    story_.add({.worker = workerAt(who),
                .id = {workerAt(who), actors_[who].serial},
                .lock = lockAt(lock),
                .kind = kind,
                .mode = modes_[who]});
  }

  bool isInTheWay(std::size_t holder, std::size_t waiter) const {
    return actors_[waiter].wanted &&
           std::ranges::contains(actors_[holder].held, *actors_[waiter].wanted) &&
           (modes_[holder] == Mode::Write || modes_[waiter] == Mode::Write);
  }

  /// If only those that `stay` kept their holds.
  bool fits(std::size_t who, const std::function<bool(std::size_t)>& stays) const {
    std::int64_t taken = 0;
    for (std::size_t other = 0; other < actors_.size(); ++other) {
      if (stays(other) && isInTheWay(other, who))
        taken += std::ranges::count(actors_[other].held, *actors_[who].wanted);
    }
    return taken < permits_;
  }

  // Lets everyone finish who can, and then looks for a way back among the rest.
  bool isOnADeadCycle(std::size_t who) const {
    std::vector<bool> isDead;
    isDead.reserve(actors_.size());
    for (const Actor& actor : actors_) isDead.push_back(actor.isBlocked);
    for (std::size_t round = 0; round < actors_.size(); ++round) {
      for (std::size_t i = 0; i < actors_.size(); ++i)
        isDead[i] = isDead[i] && !fits(i, [&](std::size_t other) { return isDead[other]; });
    }
    std::set<std::size_t> reached;
    for (std::size_t round = 0; round < actors_.size(); ++round) {
      for (std::size_t from = 0; from < actors_.size(); ++from) {
        for (std::size_t to = 0; to < actors_.size(); ++to) {
          if ((from == who || reached.contains(from)) && isDead[from] && isDead[to] &&
              isInTheWay(to, from))
            reached.insert(to);
        }
      }
    }
    return reached.contains(who);
  }

  void grant(std::size_t who) {
    Actor& actor = actors_[who];
    const std::size_t lock = *std::exchange(actor.wanted, {});
    const bool isNew = !std::ranges::contains(actor.held, lock);
    actor.held.push_back(lock);
    actor.isBlocked = false;
    note(who, Kind::Granted, lock);
    int holders = 0;
    bool anyWriter = false;
    for (std::size_t other = 0; other < actors_.size(); ++other) {
      if (!std::ranges::contains(actors_[other].held, lock)) continue;
      ++holders;
      anyWriter = anyWriter || modes_[other] == Mode::Write;
    }
    mostHolders_ = std::max(mostHolders_, holders);
    if (isNew && anyWriter && holders > permits_) violations_.push_back(story_.now());
  }

  void release(std::size_t who) {
    for (std::vector<std::size_t>& held = actors_[who].held; !held.empty(); held.pop_back())
      note(who, Kind::ReleaseBegan, held.back());
    note(who, Kind::RequestEnded, 0);
  }

  void checkCycle(const Finding& finding) const {
    Cursor cursor{story_.record().history()};
    const State& state = cursor.moveTo(finding.at);
    RC_ASSERT(std::set(finding.workers.begin(), finding.workers.end()).size() ==
              finding.workers.size());
    for (std::size_t i = 0; i < finding.workers.size(); ++i) {
      const LockId wanted = state[finding.workers[i]].lock;
      RC_ASSERT(state[finding.workers[(i + 1) % finding.workers.size()]].holdOn(wanted) != nullptr);
      RC_ASSERT(std::ranges::contains(finding.locks, wanted));
    }
  }

  std::vector<Mode> modes_;
  int permits_;
  std::vector<Actor> actors_;
  Story story_;
  int mostHolders_ = 0;
  std::vector<Time> violations_;
  std::vector<Time> closings_;
};

}  // namespace

class LocksTest : public QObject {
  Q_OBJECT

 private slots:
  void exclusionAndDeadlocksAreAsByBruteForce() {
    std::size_t deadlocks = 0;
    QVERIFY(holds([&] {
      const auto below = [](std::size_t end) {
        return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
      };
      const int permits = below(3) == 0 ? 2 : 1;
      const bool isBroken = below(2) == 0;
      std::vector<Mode> modes(1 + below(6));
      for (Mode& mode : modes) mode = permits == 1 && below(3) == 0 ? Mode::Read : Mode::Write;
      Tangle tangle{modes, permits};
      for (int i = 0; i < 60; ++i)
        tangle.move(below(modes.size()), below(lockCount), below(2) == 0,
                    isBroken && below(5) == 0);
      tangle.check();
      deadlocks += tangle.deadlocks();
    }));
    QVERIFY(deadlocks > 100);
  }

  void whatARecipeCannotDoIsRefusedWithItsLine_data() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<QString>("settings");
    const auto row = [](const char* recipe, const QString& settings, const char* error) {
      QTest::newRow(error) << recipe << settings;
    };
    row("redis-token", "[lock]\npermits = 2", "3: lock.permits: expected 1: the recipe");
    row("zk-semaphore", "[lock]\npermits = 1001",
        "3: lock.permits: expected a whole number from 1 to 1000");
    row("zk-semaphore", "lock.permits = 2\n[[worker]]\nid = 2\nmode = 'read'",
        "5: worker.mode: does not apply");
    row("zk-semaphore", "lock.permits = 2\n[[fault]]\ndo = 'kill'\nworker = 1\nafter = 'read'",
        "6: fault.after: expected a step");
    row("none", "workers.takes = ['a', 'b']", "2: workers.takes: the recipe \"none\" has no lock");
    row("mysql-for-update", "[[worker]]\nid = 2\ntakes = ['b']",
        "4: worker.takes: expected one name: the only lock");
    row("redis-token", "lock.fencing = true\nworkers.takes = ['a', 'b']",
        "3: workers.takes: expected one name with lock.fencing");
    row("redis-token", "workers.takes = []", "2: workers.takes: expected a list of 1 to 16 names");
    row("redis-token", "\nworkers.takes = [" + QString{"'a',"}.repeated(17) + "]",
        "3: workers.takes: expected a list of 1 to 16");
    row("mysql-get-lock", "workers.takes = [\"a'; DROP\"]",
        "2: workers.takes: expected a list of 1");
    row("redis-token", "workers.takes = ['a,b']",
        "2: workers.takes: expected one name in each item");
    row("redis-token", "workers.takes = ['w1-2']", "would be taken for a request id");
    row("redis-atomic", "workers.mode = 'read'", "2: workers.mode: expected write");
    row("redis-token", "workers.commit = 'after-release'",
        "2: workers.commit: after-release needs store");
    row("mysql-for-update", "workers.commit = 'after-release'",
        "2: workers.commit: expected at-once");
    row("redis-token", "fault = [{do = 'pause', worker = 1, before = 'commit'}]",
        "2: fault.before: expected a step");
    row("redis-semaphore-counter", "fault = [{do = 'expire', worker = 1, at = '1s'}]",
        "keeps only a count");
  }

  void whatARecipeCannotDoIsRefusedWithItsLine() {
    QFETCH(QString, recipe);
    QFETCH(QString, settings);
    try {
      validate(scenarioOf(("recipe = '" + recipe + "'\n" + settings).toStdString()));
      QFAIL("it was accepted");
    } catch (const InputError& error) {
      QVERIFY2(QString{error.what()}.contains(QTest::currentDataTag()), error.what());
    }
  }

  void takesAreReadAsPeopleTypeThemAndSavedWhole() {
    const Scenario typed = scenarioOf(
        "recipe = 'zk-ordered'\nworkers.takes = [' A ', 'b', 'a']\nworker = [{id = 2, takes = 'c', "
        "patience = '0ms', ttl = '2s'}]");
    const Scenario saved = scenarioOf(toToml(typed));
    QCOMPARE(saved.lockNames(), (std::vector<std::string>{"a", "b", "c"}));
    QCOMPARE(saved.workloadOf(w2).patience, 0s);
    QCOMPARE(saved.workloadOf(w2).ttl, 2s);
    QCOMPARE(saved.workloadOf(w1).takes.size(), 3U);
  }
};

LOCKLAB_TEST(LocksTest)
#include "locks_test.moc"
