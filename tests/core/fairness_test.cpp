#include <QTest>

#include "core/study/comparison.h"
#include "tests/support/property.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr Time never = Time::max();

/// One request's wait, for counting by brute force.
struct Wait {
  WorkerId worker;
  Time sent;
  Time answered = never;
  Time ended = never;
  bool granted = false;

  bool isOvertakenBy(const Wait& winner) const {
    return winner.granted && answered < winner.sent && ended > winner.ended;
  }
};

/// Workers that ask, are answered, and then win or die, in any order.
struct Crowd {
  explicit Crowd(int workers) : story(workers), open(workers) {}

  void step(std::size_t index, bool dies) {
    const WorkerId worker = workerAt(index);
    if (!open[index]) {
      open[index] = waits.size();
      waits.push_back(
          {worker, story.note(worker, Kind::RequestBegan).send(worker, Step::Acquire).now()});
      return;
    }
    Wait& wait = waits[*open[index]];
    if (dies) {
      wait.ended = story.note(worker, Kind::Died).now();
      story.note(worker, Kind::Joined);
    } else if (wait.answered == never) {
      wait.answered = story.answer(worker, Step::Acquire, Status::Refused).now();
      return;
    } else {
      wait.ended = story.grant(worker).now();
      wait.granted = true;
      story.release(worker);
    }
    open[index].reset();
  }

  Story story;
  std::vector<Wait> waits;
  std::vector<std::optional<std::size_t>> open;
};

Comparison comparisonOfWakeUps(const std::vector<double>& first,
                               const std::vector<double>& second) {
  Comparison comparison{{{}, {"a", "b"}, static_cast<int>(first.size())}};
  for (const std::size_t recipe : {0, 1}) {
    for (const double wakeUps : recipe == 0 ? first : second) {
      comparison.add({.recipe = recipe}, {{.wakeUpsPerRelease = wakeUps, .workers = {{}}}, {}});
    }
  }
  return comparison;
}

}  // namespace

class FairnessTest : public QObject {
  Q_OBJECT
 private slots:
  void theFiguresAgreeWithABruteForceCount() {
    QVERIFY(holds([] {
      const int workers = *rc::gen::resize(100, rc::gen::inRange(1, 6));
      Crowd crowd{workers};
      for (int left = *rc::gen::inRange(0, 300); left > 0; --left) {
        // The last worker is slow, so that some requests starve.
        const int pick = *rc::gen::resize(100, rc::gen::inRange(0, 12 * workers - 11));
        crowd.step(pick / 12, *rc::gen::resize(100, rc::gen::inRange(0, 20)) == 0);
      }
      std::vector<Wait> winners = crowd.waits;
      std::erase_if(winners, [](const Wait& wait) { return !wait.granted; });
      std::ranges::sort(winners, {}, &Wait::ended);
      const auto timesPassed = [&](const Wait& wait) {
        return std::ranges::count_if(
            winners, [&](const Wait& winner) { return wait.isOvertakenBy(winner); });
      };

      const std::vector<Grant>& grants = crowd.story.record().analysis().fairness().grants();
      RC_ASSERT(grants.size() == winners.size());
      std::int64_t overtakes = 0;
      for (std::int64_t i = 0; i < std::ssize(winners); ++i) {
        const auto passed = std::ranges::count_if(
            crowd.waits, [&](const Wait& wait) { return wait.isOvertakenBy(winners[i]); });
        overtakes += passed > 0 ? 1 : 0;
        RC_ASSERT(grants[i].arrivalRank == i + 1 + passed - timesPassed(winners[i]));
        RC_ASSERT(grants[i].wait == winners[i].ended - winners[i].sent);
      }

      const Report report = crowd.story.report();
      RC_ASSERT(report.overtakenShare == share(overtakes, std::ssize(winners)));
      RC_ASSERT(std::ssize(report.findings) ==
                std::ranges::count_if(crowd.waits, [&](const Wait& wait) {
                  return timesPassed(wait) > std::int64_t{2} * workers;
                }));
      for (int i = 0; i < workers; ++i) {
        Duration longest{};
        for (const Wait& wait : crowd.waits) {
          if (wait.worker == workerAt(i))
            longest = std::max(longest, std::min(wait.ended, crowd.story.now()) - wait.sent);
        }
        RC_ASSERT(report.workers[i].longestWait == longest);
        RC_ASSERT(report.workers[i].grants ==
                  std::ranges::count(winners, workerAt(i), &Wait::worker));
      }
    }));
  }

  void aDifferenceBeyondTheSpreadIsTold() {
    const auto sentences = differences(comparisonOfWakeUps({8, 9, 7}, {1, 1, 1}));
    QCOMPARE(sentences.size(), 1U);
    QCOMPARE(render(sentences[0]), "A release woke 8.0 workers with a, and 1.0 with b.");
  }

  void aDifferenceWithinTheSpreadIsNot() {
    for (const std::vector<double>& wide : {std::vector<double>{9, 8, 1}, {2, 6, 20}}) {
      QCOMPARE(render(differences(comparisonOfWakeUps(wide, {1, 1, 1})).at(0)),
               "No figure differs by more than its spread, or by enough to matter.");
    }
  }

  void oneRoundSaysThatItHasNoSpread() {
    QCOMPARE(render(differences(comparisonOfWakeUps({8}, {1})).back()),
             "Each ran once, so the spread is not known.");
  }

  void recipesTakeTurnsOnTheSameScenario() {
    Study study{caseScenario("basic-zk-ordered-far-worker"),
                {"none", "redis-token"},
                2,
                parseSweep("workers.count = 2, 5")};
    QStringList order;
    for (const Trial& trial : planTrials(study)) {
      QCOMPARE(trial.scenario.seed, study.scenario.seed);
      QCOMPARE(trial.scenario.exceptions.size(), trial.point);
      order << QString{"%1 %2"}.arg(trial.scenario.recipe.c_str()).arg(trial.scenario.workerCount);
    }
    QCOMPARE(order.join(", "),
             "none 2, redis-token 2, none 2, redis-token 2, none 5, redis-token 5, none 5, "
             "redis-token 5");
  }
};

LOCKLAB_TEST(FairnessTest)
#include "fairness_test.moc"
