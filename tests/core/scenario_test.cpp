#include <QTest>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/property.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

QString errorOf(const QByteArray& toml) {
  try {
    validate(scenarioOf(toml.toStdString()));
    return "no error";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

class ScenarioTest : public QObject {
  Q_OBJECT
 private slots:
  void onlyTheRecipeIsRequired() {
    const Scenario scenario = scenarioOf("recipe = 'none'");
    QCOMPARE(scenario.stock, 50);
    QCOMPARE(scenario.workerCount, 5);
    QCOMPARE(scenario.ttl, 10s);
    QCOMPARE(scenario.session, 4s);
    QCOMPARE(scenario.workloadOf(WorkerId{5}).requests, 1);
    QCOMPARE(scenario.workloadOf(WorkerId{5}).work, (DurationRange{100ms, 100ms}));
  }

  void anExceptionChangesOneWorker() {
    const Scenario scenario = scenarioOf(R"(recipe = "none"
      workers = {stagger = "200ms", duration = "2s", work = "5ms..20ms"}
      worker = [{id = 3, start = "1min", latency = "250us", requests = 7}])");
    QCOMPARE(scenario.workloadOf(WorkerId{2}).start, 200ms);
    QCOMPARE(scenario.workloadOf(WorkerId{2}).lastStart, 2s);
    const Workload third = scenario.workloadOf(WorkerId{3});
    QCOMPARE(third.start, 1min);
    QCOMPARE(third.latency, 250us);
    QCOMPARE(third.requests, 7);
    QCOMPARE(third.lastStart, Time::max());
    QCOMPARE(third.work, (DurationRange{5ms, 20ms}));
  }

  void aFileAsPeopleTypeItReadsLikeACleanOne() {
    const Scenario typed = scenarioOf(
        "\xEF\xBB\xBFtitle = \"锁\"\r\nrecipe = \" ZK-Ordered \"\r\nstock = \"7\"\r\nstore = "
        "'ZooKeeper'\r\n"
        "[workers]\r\nwork = \"1.5 S .. 2s\"\r\nthink = \"500MS\"\r\n");
    const Scenario clean = scenarioOf(
        "title = '锁'\nrecipe = 'zk-ordered'\nstock = 7\nstore = 'zookeeper'\n"
        "[workers]\nwork = '1500ms..2s'\nthink = '500ms'");
    QCOMPARE(toToml(typed), toToml(clean));
  }

  void mistakesNameTheLineKeyAndExpectation_data() {
    QTest::addColumn<QByteArray>("toml");
    QTest::addColumn<QString>("start");
    const auto row = [](const QByteArray& rest, const char* start) {
      QTest::newRow(start) << "recipe = 'redis-token'\n" + rest << "test.toml:" + QString{start};
    };
    row("stock = -1", "2: stock: expected a whole number from 0 to 1000000000, found \"-1\"");
    row("stock = 1.5", "2: stock: expected a whole number from 0 to 1000000000, found \"1.5\"");
    row("stock = [1]", "2: stock: expected one value");
    row("store = 'oracle'", "2: store: expected redis, zookeeper or mysql");
    row("stok = 1", "2: stok: unknown key. Did you mean \"stock\"?");
    row("ttl = '1s'", "2: ttl: unknown key. Did you mean \"lock.ttl\"?");
    row("[locks]", "2: locks: unknown table");
    row("[lock]\nttl = 10", "3: lock.ttl: expected a time from 1ms to 1440min with its unit");
    row("[lock]\nttl = 2s", "3: \"ttl = 2s\" is not valid TOML");
    row("[lock]\nexpiry = 'maybe'", "3: lock.expiry: expected true or false");
    row("[workers]\ncount = 200001", "3: workers.count: expected a whole number from 1 to 200000");
    row("[workers]\nwork = '9ms..1ms'", "3: workers.work: expected a time");
    row("[workers]\nrequests = 2\nduration = '1s'", "4: workers.duration: stands instead of");
    row("[worker]\nid = 1", "2: worker: expected tables headed [[worker]]");
    row("[[worker]]\nid = 6", "3: worker.id: expected a worker from 1 to 5");
    row("[[worker]]\nid = 1\n[[worker]]\nid = 1", "5: worker.id: this worker already");
    row("[[fault]]\nat = '1s'", "2: fault.do: is missing");
    row("[[fault]]\ndo = 'explode'", "3: fault.do: expected kill, pause");
    row("[[fault]]\ndo = 'kill'\nworker = 1", "2: fault: expected exactly one of");
    row("[[fault]]\ndo = 'kill'\nat = '1s'", "2: fault.worker: expected a worker from 1 to 5");
    row("[[fault]]\ndo = 'kill'\nworker = 'holder'\nafter = 'read'",
        "4: fault.worker: expected a number");
    row("[[fault]]\ndo = 'kill'\nworker = 1\nafter = 'list'",
        "5: fault.after: expected a step of the recipe");
    row("[[fault]]\ndo = 'expiry-on'\nat = '1s'\nfor = '1s'", "5: fault.for: applies only to");
    row("a" + QByteArray{".a"}.repeated(100'000) + " = 1", "2: a line may be at most 2000 bytes");
    row("[[fault]]\ndo = 'delay'\nworker = 1\nat = '1s'", "2: fault.by: is missing");
    row("[[fault]]\ndo = 'lose-reply'\nworker = 1\nafter = 'read'",
        "3: fault.do: a loss needs before");
    row("[[fault]]\ndo = 'lose-reply'\nworker = 1\nbefore = 'wait'",
        "3: fault.do: lose-reply cannot apply");
    row("[[fault]]\ndo = 'kill-process'\nworker = 1\nat = '1s'",
        "3: fault.do: kill-process needs workers.processes");
    row("[[fault]]\ndo = 'restart-server'\nat = '1s'\nserver = 'mysql'",
        "5: fault.server: expected redis, which holds");
    row("[[fault]]\ndo = 'partition'\nworker = 1\nat = '1s'\nfrom = ['redis-2']",
        "6: fault.from: expected redis, which this run");
    row("[[fault]]\nfrom = []", "3: fault.from: expected a list of");
    QTest::newRow("fencing") << QByteArray{"recipe = 'redlock'\nlock.fencing = true"}
                             << "test.toml:2: lock.fencing: expected false";
    QTest::newRow("store") << QByteArray{"recipe = 'redis-atomic'\nstore = 'mysql'"}
                           << "test.toml:2: store: expected redis,";
    QTest::newRow("empty") << QByteArray{} << "test.toml:1: recipe: is missing";
    QTest::newRow("recipe") << QByteArray{"\nrecipe = 'zk-orderd'"}
                            << "test.toml:2: recipe: expected none,";
    QTest::newRow("no lock")
        << QByteArray{"recipe = 'none'\n[[fault]]\ndo = 'expiry-off'\nat = '0s'"}
        << "test.toml:3: fault.do: expiry-off cannot apply";
    QTest::newRow("huge") << QByteArray{"\n"}.repeated(2'000'000)
                          << "test.toml: a scenario or lesson file may be at most";
  }
  void mistakesNameTheLineKeyAndExpectation() {
    QFETCH(QByteArray, toml);
    QFETCH(QString, start);
    QCOMPARE(errorOf(toml).left(start.size()), start);
  }

  void anOverrideOfRequestsReplacesADuration() {
    Scenario scenario = scenarioOf("recipe = 'none'\nworkers.duration = '2s'");
    overrideSetting(scenario, "workers.requests", "3", "--set");
    validate(scenario);
    QCOMPARE(scenario.workloadOf(WorkerId{1}).requests, 3);
  }

  void whatIsWrittenReadsBack() {
    for (const QString& name : caseNames()) {
      Scenario scenario = caseScenario(name);
      scenario.title = "true \"锁\"\n\\ </script>";
      const Scenario again = scenarioOf(toToml(scenario));
      QCOMPARE(again.title, scenario.title);
      QCOMPARE(again.faults.size(), scenario.faults.size());
      QCOMPARE(toToml(again), toToml(scenario));
    }
  }

  void everyDurationReadsBackExactly() {
    QVERIFY(holds([] {
      const Duration unit = *rc::gen::element<Duration>(1ns, 1us, 1ms, 1s);
      const Duration duration =
          unit * *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, longestDuration / unit));
      RC_ASSERT(parseDuration(toText(duration)) == duration);
    }));
  }
};

LOCKLAB_TEST(ScenarioTest)
#include "scenario_test.moc"
