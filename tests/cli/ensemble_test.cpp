#include <QTest>

#include "tests/support/command.h"
#include "tests/support/own_servers.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

class EnsembleTest : public QObject {
  Q_OBJECT
 private slots:
  void theOrderedLocksOutliveAnEnsemblesLeader_data() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<bool>("byOneMember");
    for (const char* recipe : {"zk-ordered", "zk-handoff"})
      QTest::newRow(recipe) << recipe << false;
    QTest::newRow("by one member") << "zk-ordered" << true;
  }
  void theOrderedLocksOutliveAnEnsemblesLeader() {
    QFETCH(QString, recipe);
    QFETCH(bool, byOneMember);
    Ensemble ensemble;
    const Shell shell;
    shell.write("s.toml", R"(recipe = "none"
      stock = 100000
      store = "zookeeper"
      workers = {count = 6, requests = 100, work = "5ms"}
      lock.session = "10s")");
    QProcess process;
    shell.start(process, {"run", "s.toml", "--json", "--set", "recipe=" + recipe, "--zookeeper",
                          byOneMember ? ensemble.addressOfAFollower() : ensemble.address(),
                          "--record", "a.locklab"});
    QTRY_VERIFY_WITH_TIMEOUT(shell.run({"check", "a.locklab", "--json"}).json()["sold"].toInt() > 0,
                             30'000);
    QCOMPARE(process.state(), QProcess::Running);
    // Longer than a single server may be silent.
    QVERIFY(ensemble.killLeader(5s));
    const Finished run = finish(process);
    QVERIFY2(run.status == 0, run.err + run.out.left(1500));
    QCOMPARE(run.json()["max_holders"], 1);
    QCOMPARE(run.json()["ended"], "finished");
    QCOMPARE(run.json()["sold"].toInt() + run.json()["in_doubt"].toInt(), 600);
    QCOMPARE(shell.run({"export", "a.locklab", "a.csv"}).status, 0);
    QVERIFY(shell.read("a.csv").contains("connection lost"));
  }
};

LOCKLAB_TEST(EnsembleTest)
#include "ensemble_test.moc"
