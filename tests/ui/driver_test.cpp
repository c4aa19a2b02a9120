#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/server/name_tree.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

class DriverTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void aLibrarysHolderIsKilledByAClick() {
    const Bench bench{R"(recipe = "lib-kazoo"
                         workers = { count = 2, stagger = "300ms" }
                         worker = [{ id = 1, work = "60s" }]
                         lock.session = "3s")"};
    bench.click("run");
    SEES(bench, "server", "|watches ");
    QCOMPARE(bench.first(Kind::WatchSet).id.worker, WorkerId{1});
    const auto parents = [](const ui::TreeRow& row) { return row.name == "lock"; };
    QCOMPARE(std::ranges::count_if(ui::treeAt(bench.window.lab().stage().scene(), {}), parents), 1);
    bench.click("kill");
    SEES(bench, "verdict", "Sold 1 of 50");
    QCOMPARE(bench.first(Kind::Died).worker, WorkerId{1});
    QCOMPARE(bench.first(Kind::EntryRemoved).as<Removal>(), Removal::Expired);
  }

  void aDriversCommandIsTypedAndOnlyRunsLive() {
    const Bench bench{"recipe = 'redis-driver'\nworkers.count = 2"};
    bench.click("run");
    QTRY_VERIFY(bench.shows("notice"));
    SEES(bench, "notice", "needs the command");
    bench.type("driver", "bash '" + testFile("cli/bash_driver.sh") + "'");
    bench.click("run");
    SEES(bench, "verdict", "Sold 2 of 50, none lost");
    SEES(bench, "status", "bash ");
    QTRY_VERIFY(bench.read("run").contains("Run"));
    bench.choose("engine", "Simulated");
    bench.click("run");
    QTRY_VERIFY(bench.shows("notice"));
    SEES(bench, "notice", "Run it live");
  }
};

LOCKLAB_TEST(DriverTest)
#include "driver_test.moc"
