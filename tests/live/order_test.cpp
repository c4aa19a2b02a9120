#include <QTest>

#include <thread>

#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

class BusyCores {
 public:
  BusyCores() : threads_(std::thread::hardware_concurrency()) {
    for (std::jthread& thread : threads_) {
      thread = std::jthread{[](const std::stop_token& stop) {
        while (!stop.stop_requested()) continue;
      }};
    }
  }

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace

/// A sound lock is never blamed for the order in which a busy machine reads its replies.
class OrderTest : public QObject {
  Q_OBJECT
 private slots:
  void aSoundRecipeIsNeverBlamed_data() {
    QTest::addColumn<QString>("recipe");
    for (const char* recipe : soundRecipes) QTest::newRow(recipe) << recipe;
    for (const char* recipe : {"mysql-for-update", "mysql-get-lock"})
      QTest::newRow(recipe) << recipe;
  }
  void aSoundRecipeIsNeverBlamed() {
    QFETCH(QString, recipe);
    const BusyCores load;
    const auto play = [&](const char* more) {
      return playLive(scenarioOf(
          QString{"recipe = '%1'\nstock = 1000\nlock = {ttl = '1min', session = '1min'}\n%2"}
              .arg(recipe, more)
              .toStdString()));
    };
    const Played run =
        play("workers = {count = 8, processes = 2, requests = 15, work = '0ms..1ms'}");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests.sold, 120);
    QCOMPARE(run.report.foreignReleases, 0);
    for (const Event& removal : run.events(Kind::EntryRemoved))
      QCOMPARE(removal.as<Removal>(), Removal::Released);

    // Ending a run frees the holder's lock, and that is no grant to those who waited.
    const Report cut =
        play("time_limit = '150ms'\nworkers = {count = 12, processes = 12, work = '1min'}").report;
    QCOMPARE(cut.verdicts(), (Verdicts{Verdict::Ok, Verdict::Ok, Verdict::Unknown}));
  }

  void theOrderedLockNeverOvertakes_data() {
    QTest::addColumn<QString>("settings");
    const char* farAndNear =
        "workers = {count = 6, requests = 8, work = '1ms', processes = 2, latency = '1ms'}\n"
        "worker = [{id = 2, latency = '15ms'}, {id = 5, latency = '0ms'}]";
    for (const char* settings :
         {"workers = {count = 2, requests = 100, work = '0ms'}",
          "workers = {count = 20, requests = 10, work = '0ms..1ms', threads = 20}",
          "workers = {count = 20, requests = 10, work = '0ms', processes = 20}",
          "workers = {count = 150, requests = 2, work = '0ms', processes = 3}", farAndNear}) {
      QTest::newRow(QByteArray{settings}.simplified()) << settings;
    }
  }
  void theOrderedLockNeverOvertakes() {
    QFETCH(QString, settings);
    const BusyCores load;
    const Played run = playLive(scenarioOf(
        "recipe = 'zk-ordered'\nstock = 1000\nlock.session = '30s'\n" + settings.toStdString()));
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.overtakenShare, 0.0);
    std::int64_t rank = 0;
    for (const Grant& grant : run.record->analysis().fairness().grants())
      QCOMPARE(grant.arrivalRank, ++rank);
    QCOMPARE(rank, run.report.requests.started);
  }
};

LOCKLAB_TEST(OrderTest)
#include "order_test.moc"
