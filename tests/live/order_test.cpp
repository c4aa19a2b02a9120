#include <QTest>

#include <thread>

#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

/// The ordered lock is never blamed for the order in which a busy machine reads its replies.
class OrderTest : public QObject {
  Q_OBJECT
 private slots:
  void theOrderedLockNeverOvertakes_data() {
    QTest::addColumn<QString>("settings");
    for (const char* settings :
         {"workers = {count = 2, requests = 100, work = '0ms'}",
          "workers = {count = 20, requests = 10, work = '0ms..1ms', threads = 20}",
          "workers = {count = 20, requests = 10, work = '0ms', processes = 20}",
          "workers = {count = 150, requests = 2, work = '0ms', processes = 3}",
          "workers = {count = 6, requests = 8, work = '1ms', processes = 2, latency = '1ms'}\n"
          "worker = [{id = 2, latency = '15ms'}, {id = 5, latency = '0ms'}]"}) {
      QTest::newRow(settings) << settings;
    }
  }
  void theOrderedLockNeverOvertakes() {
    QFETCH(QString, settings);
    std::vector<std::jthread> load;
    load.reserve(std::thread::hardware_concurrency());
    for (unsigned core = 0; core < std::thread::hardware_concurrency(); ++core) {
      load.emplace_back([](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
        }
      });
    }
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

QTEST_GUILESS_MAIN(OrderTest)
#include "order_test.moc"
