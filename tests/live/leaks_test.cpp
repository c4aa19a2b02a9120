#include <QDir>
#include <QTest>

#include <random>

#include "core/run/validate.h"
#include "tests/support/processes.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

qsizetype countIn(const char* folder) {
  return QDir{folder}.entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size();
}

Fault randomFault(const Scenario& scenario, std::mt19937& random) {
  const std::vector<Step>& steps = recipeOf(scenario).steps;
  for (;;) {
    Fault fault{static_cast<FaultKind>(random() % faultNames.size())};
    const FaultKind kind = *fault.kind;
    if (losesACall(kind) ||
        (hitsOneWorker(kind) && kind != FaultKind::Resume && random() % 2 == 0)) {
      fault.before = steps[random() % steps.size()];
    } else {
      fault.at = 1ms * (random() % 30);
    }
    if (hitsOneWorker(kind)) fault.worker = workerAt(random() % scenario.workerCount);
    if (kind == FaultKind::Delay || kind == FaultKind::ClockJump) fault.by = 3ms;
    const bool canEnd = kind == FaultKind::Kill || kind == FaultKind::KillProcess ||
                        kind == FaultKind::Pause || kind == FaultKind::Partition;
    if (canEnd && random() % 2 == 0) fault.lasts = 15ms;
    if (!canApply(fault, scenario)) continue;
    if (kind == FaultKind::RestartServer) fault.server = recipeOf(scenario).lock.servers().front();
    // The others take a second to come back.
    if (productOf(fault.server.value_or(Server::Redis)) == Server::Redis) return fault;
  }
}

}  // namespace

/// Under ASan this also finds lost memory, and under TSan races.
class LeaksTest : public QObject {
  Q_OBJECT
 private slots:
  void twoHundredRunsWithRandomFaultsLeaveNothing() {
    const qint64 self = QCoreApplication::applicationPid();
    // A sanitizer's own thread starts with the first of ours.
    LiveLab{}.tryServer(Server::Redis, [] { return false; });
    const qsizetype descriptors = countIn("/proc/self/fd");
    const qsizetype threads = countIn("/proc/self/task");
    std::mt19937 random{1};
    {
      LiveLab lab;
      for (std::size_t run = 0; run < 200; ++run) {
        Scenario scenario{.recipe = std::string{catalogue()[run % catalogue().size()].name},
                          .timeLimit = 120ms,
                          .workerCount = 4,
                          .processes = static_cast<std::int32_t>(random() % 3 * 2),
                          .requests = 3,
                          .work = {0ms, 6ms},
                          .ttl = 40ms,
                          .session = 200ms};
        for (std::size_t left = 1 + random() % 3; left > 0; --left)
          scenario.faults.push_back(randomFault(scenario, random));
        Recorder recorder;
        recorder.onEvent = [&, stopAfter = random() % 400](const Event&, const State&) {
          recorder.stop = recorder.record->history().size() > stopAfter;
        };
        QVERIFY(recorder.play(lab, scenario).state().ending.has_value());
        QCOMPARE(childrenOf(self, "locklab-worker"), {});
        // Each server that is kept has its folder locked.
        QVERIFY(countIn("/proc/self/fd") <= descriptors + childrenOf(self).size() + 1);
        // A thread that has been joined may be listed for a moment more, in the first count too.
        QTRY_VERIFY(countIn("/proc/self/task") <= threads);
      }
    }
    QCOMPARE(childrenOf(self), {});
    QCOMPARE(countIn("/proc/self/fd"), descriptors);
  }
};

LOCKLAB_TEST(LeaksTest)
#include "leaks_test.moc"
