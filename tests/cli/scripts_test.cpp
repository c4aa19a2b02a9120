#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include "core/scenario/script.h"
#include "tests/support/command.h"
#include "tests/support/own_servers.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// A lock whose `acquire` has this on line 3.
QByteArray scriptWith(const QByteArray& line, const QByteArray& server = "redis") {
  return "server = '" + server + "'\nfunction acquire(lock)\n  " + line +
         "\n  return true\nend\nfunction release(lock) end\n";
}

QByteArray exampleScript(const QString& name) {
  return contentsOf(testFile("../resources/scripts/" + name + ".lua"));
}

QStringList simulated(const QString& file) {
  return {"run", file, "--engine", "sim", "--json"};
}

}  // namespace

class ScriptsTest : public QObject {
  Q_OBJECT
 private slots:
  void aMistakeEndsTheRunWithItsLine_data() {
    QTest::addColumn<QByteArray>("line");
    QTest::addColumn<QByteArray>("cause");
    const auto row = [](const char* name, const char* line, const char* cause) {
      QTest::newRow(name) << QByteArray{line} << QByteArray{cause};
    };
    row("loop", "while true do end", "too long");
    row("caught loop", "while true do pcall(function() while true do end end) end", "too long");
    row("memory", "local s = 'x' while true do s = s .. s end", "memory");
    row("recursion", "local function f() return 1 + f() end f()", "stack overflow");
    row("pattern", "string.find(('a'):rep(30), ('a*'):rep(30) .. 'b')", "pattern");
    row("calls", "while true do redis.call('GET', lock.key) end", "no sleep or wait");
    row("big key", "while true do redis.call('APPEND', lock.key, ('x'):rep(60000)) end",
        "too long");
    row("eval", "redis.call('EVAL', 'while true do end', 0)", "this EVAL runs for too long");
    row("caught eval",
        "redis.call('EVAL', 'while true do pcall(function() while true do end end) end', 0)",
        "this EVAL runs for too long");
    row("flushall", "redis.call('FLUSHALL')", "may not send \"FLUSHALL\"");
    row("flushall in eval", "redis.call('EVAL', [[redis.call('FLUSHALL')]], 0)", "may not send");
    row("foreign key", "redis.call('MSET', lock.key, 1, 'other', 2)", "\"other\" does not begin");
    row("foreign key in eval", "redis.call('EVAL', [[redis.call('GET', 'other')]], 0)",
        "other does not begin");
    row("foreign channel", "redis.subscribe('other')", "\"other\" does not begin");
    row("nil", "redis.call('SET', lock.key, nil)", "got nil");
    row("error reply", "redis.call('SET', lock.key, 'a') redis.call('INCR', lock.key)",
        "not an integer");
    row("io", "io.open('x')", "'io'");
    row("os", "os.execute('true')", "'os'");
    row("bytecode", "loadstring(string.dump(acquire))", "'dump'");
    row("loadstring", "loadstring('return 1')", "'loadstring'");
    row("wait in pcall", "pcall(sleep, 1)", "cannot wait inside pcall");
    row("syntax", "if then", "near 'then'");
  }
  void aMistakeEndsTheRunWithItsLine() {
    QFETCH(QByteArray, line);
    QFETCH(QByteArray, cause);
    const Shell shell;
    shell.write("my.lua", scriptWith(line));
    for (const char* engine : {"sim", "live"}) {
      const Finished run =
          shell.run({"run", "my.lua", "--engine", engine, "--set", "workers.count=1"});
      QCOMPARE(run.status, 2);
      QVERIFY2(run.err.contains("my.lua:3: ") && run.err.contains(cause), run.err);
    }
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aZnodeOutsideTheLockIsRefused() {
    const Shell shell;
    for (const char* path : {"'/other'", "lock.key .. '/../other'"}) {
      shell.write("my.lua", scriptWith(QByteArray{"zk.create("} + path + ", '')", "zookeeper"));
      const Finished run = shell.run(simulated("my.lua"));
      QCOMPARE(run.status, 2);
      QVERIFY2(run.err.contains("my.lua:3: "), run.err);
    }
  }

  void aCommandThatTheSimulatorLacksRunsLive() {
    const Shell shell;
    shell.write("my.lua", scriptWith("redis.call('PFADD', lock.key, lock.id)"));
    const Finished refused = shell.run(simulated("my.lua"));
    QCOMPARE(refused.status, 2);
    QVERIFY2(refused.err.contains("my.lua:3: ") && refused.err.contains("live"), refused.err);
    QCOMPARE(shell.run({"run", "my.lua", "--set", "workers.count=1"}).status, 0);
  }

  void anErrorInAProcessOrAScenarioHasItsLine() {
    const Shell shell;
    shell.write("inline.toml",
                "workers.processes = 2\nscript = '''\n" + scriptWith("error('mine')") + "'''");
    const Finished run = shell.run({"run", "inline.toml"});
    QCOMPARE(run.status, 2);
    QVERIFY2(run.err.contains("inline.toml:5: script, line 3: mine"), run.err);
  }

  void aFileFromWindowsGivesTheSameRun() {
    const Shell shell;
    QByteArray text = exampleScript("redis-token");
    const Finished clean = shell.run(simulated(shell.write("my.lua", text)));
    QCOMPARE(clean.json()["sold"].toInt(), 5);
    shell.write("my.lua", "\xEF\xBB\xBF" + text.replace("\n", "\r\n"));
    QCOMPARE(keysThatChanged(clean.json(), shell.run(simulated("my.lua")).json()),
             QStringList{"/wall_s"});
  }

  void whatIsNoScriptIsRefused() {
    const Shell shell;
    for (const QByteArray& text :
         {QByteArray{"\033LuaQ"}, QByteArray{"\xFF\xFEs\0", 4}, QByteArray{"server = 'redis'"},
          scriptWith("", "mysql"), QByteArray(Script::largest + 1, '\n')}) {
      const Finished run = shell.run(simulated(shell.write("my.lua", text)));
      QCOMPARE(run.status, 2);
      QVERIFY2(run.err.contains("my.lua"), run.err);
    }
  }

  void aScenarioReadsNoScriptOutsideItsFolder() {
    const Shell shell;
    QVERIFY(QDir{}.mkpath(shell.path("class/locks")));
    shell.write("secret.lua", exampleScript("redis-token"));
    shell.write("class/locks/mine.lua", exampleScript("redis-token"));
    QVERIFY(QFile::link(shell.path("secret.lua"), shell.path("class/link.lua")));
    const auto runWith = [&](const QString& recipe) {
      return shell.run(
          simulated(shell.write("class/a.toml", "recipe = '" + recipe.toUtf8() + "'")));
    };
    QCOMPARE(runWith("locks/mine.lua").status, 0);
    for (const QString& outside :
         QStringList{"../secret.lua", shell.path("secret.lua"), "link.lua"}) {
      const Finished run = runWith(outside);
      QCOMPARE(run.status, 2);
      QVERIFY2(run.err.contains("folder"), run.err);
    }
  }

  void theExamplesSurviveFaultsInProcesses_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"redis-token", "zk-queue"}) QTest::newRow(name) << name;
  }
  void theExamplesSurviveFaultsInProcesses() {
    QFETCH(QString, name);
    const Shell shell;
    shell.write("my.lua", exampleScript(name));
    shell.write("a.toml", R"(recipe = "my.lua"
      workers = {count = 4, processes = 4, work = "10ms"}
      lock = {ttl = "2s", session = "2s"}
      fault = [{do = "kill", worker = 1, after = "read"},
               {do = "lose-reply", worker = 2, before = "acquire"}])");
    const Finished run = shell.run({"run", "a.toml", "--json", "--record", "a.locklab"});
    QVERIFY2(run.status == 0, run.err + run.out);
    QCOMPARE(run.json()["sold"].toInt(), 3);
    QCOMPARE(shell.run({"explore", "my.lua", "--runs", "200"}).status, 0);
    QVERIFY(QFile::remove(shell.path("my.lua")));
    QCOMPARE(shell.run({"check", "a.locklab", "--json"}).out, run.out);
  }

  void allOrdersAreTriedFromTheCommandLine() {
    const Shell shell;
    shell.write("my.lua", exampleScript("redis-token"));
    const QStringList command{"explore", "my.lua", "--all", "--json", "--set", "workers.count=3"};
    const Finished sound = shell.run(command + QStringList{"--faults", "kill,lose-reply"});
    QCOMPARE(sound.status, 0);
    QCOMPARE(sound.json()["complete"].toBool(), true);
    const Finished broken =
        shell.run(command + QStringList{"--faults", "expire", "--out", "a.toml"});
    QCOMPARE(broken.json()["complete"].toBool(true), false);
    const Finished run = shell.run({"run", "a.toml", "--json", "--record", "a.locklab"});
    QCOMPARE(run.json()["exclusion"].toString(), "violated");
    QCOMPARE(shell.run({"check", "a.locklab", "--json"}).out, run.out);
    for (const char* file : {"a.csv", "a.json", "a.svg"})
      QCOMPARE(shell.run({"export", "a.locklab", file}).status, 0);
  }

  void aFindHoldsItsScript() {
    const Shell shell;
    shell.write("my.lua", scriptWith("redis.call('SETNX', lock.key, lock.id)"));
    QCOMPARE(shell.run({"explore", "my.lua", "--out", "find.toml"}).status, 1);
    const Finished table =
        shell.run({"compare", "find.toml", "--recipes", "redis-token,my.lua", "--engine", "sim"});
    QVERIFY2(table.out.contains("my.lua") && table.out.contains("redis-token"), table.err);
    QVERIFY(QFile::remove(shell.path("my.lua")));
    QCOMPARE(shell.run(simulated("find.toml")).json()["exclusion"].toString(), "violated");
  }

  void aPollerIsStuckOnlyIfItCannotGoOn() {
    const Shell shell;
    const auto endingOf = [&](const QByteArray& loop, const char* engine) {
      shell.write("my.lua",
                  scriptWith(loop + " if redis.call('SETNX', lock.key, lock.id) == 1 then break end"
                                    " sleep(1) end"));
      return shell.run({"run", "my.lua", "--json", "--engine", engine, "--set", "workers.count=2"})
          .json()["ended"]
          .toString();
    };
    for (const char* engine : {"sim", "live"}) {
      QCOMPARE(endingOf("while true do", engine), "stuck");
      QCOMPARE(endingOf("for try = 1, 700 do", engine), "finished");
    }
  }

  void aNamedServerNeedsConsentAndIsLeftAsItWas_data() {
    QTest::addColumn<Server>("kind");
    QTest::newRow("redis") << Server::Redis;
    QTest::newRow("zookeeper") << Server::ZooKeeper;
  }
  void aNamedServerNeedsConsentAndIsLeftAsItWas() {
    QFETCH(Server, kind);
    const auto server = startOwnServer(kind);
    const QString before = server->contents();
    const Shell shell;
    const std::string name{nameOf(kind)};
    shell.write("my.lua", scriptWith(kind == Server::Redis
                                         ? "redis.call('EVAL', [[redis.call('SET', KEYS[1], 1)]], "
                                           "1, lock.key .. ':litter')"
                                         : "zk.create(lock.key .. '-litter', '')",
                                     name.c_str()));
    const QStringList command{
        "run",   "my.lua",         QString{"--"} + name.c_str(), server->address(),
        "--set", "workers.count=1"};
    const Finished refused = shell.run(command);
    QCOMPARE(refused.status, 2);
    QVERIFY2(refused.err.contains("--allow-script"), refused.err);
    const Finished allowed = shell.run(command + QStringList{"--allow-script"});
    QVERIFY2(allowed.status == 0, allowed.err);
    QCOMPARE(server->contents(), before);
  }

  void anAuditTellsASoundLockFromAFlawedOne_data() {
    QTest::addColumn<QString>("engine");
    for (const char* engine : {"sim", "live"}) QTest::newRow(engine) << engine;
  }
  void anAuditTellsASoundLockFromAFlawedOne() {
    QFETCH(QString, engine);
    const Shell shell;
    const auto outcomesOf = [&](const QString& lock) {
      const Finished run = shell.run({"audit", lock, "--engine", engine, "--json"});
      QStringList outcomes;
      for (const auto& row : QJsonDocument::fromJson(run.out).array())
        outcomes << row.toObject()["check"].toString() + '=' + row.toObject()["outcome"].toString();
      return outcomes.join(' ');
    };
    const QString sound = outcomesOf(shell.write("my.lua", exampleScript("redis-token")));
    QVERIFY2(sound.contains("lose-reply=ok") && sound.contains("holder-paused=inherent") &&
                 sound.contains("all-orders=ok") && !sound.contains("violated") &&
                 !sound.contains("error"),
             qPrintable(sound));
    if (engine == "live") return;
    QVERIFY(outcomesOf("zk-ordered-naive").contains("lose-reply=violated"));
    QVERIFY(outcomesOf(shell.write("none.lua", scriptWith(""))).contains("contention=violated"));
  }

  void anAuditsRowsAreSavedAndNamesStayText() {
    const Shell shell;
    const QString lock = shell.write("=<b>.lua", scriptWith(""));
    for (const char* table : {"audit.csv", "audit.html"})
      QCOMPARE(
          shell.run({"audit", lock, "--engine", "sim", "--out", table, "--save", "rows"}).status,
          1);
    QVERIFY(shell.read("audit.csv").contains("\n'=<b>.lua,"));
    QVERIFY(shell.read("audit.html").contains("=&#60;b&#62;"));
    QVERIFY(!shell.read("audit.html").contains("=<b>"));
    const QString first = QDir{shell.path("rows")}.entryList({"*.toml"}).value(0);
    QCOMPARE(shell.run(simulated("rows/" + first)).json()["exclusion"].toString(), "violated");
  }
};

LOCKLAB_TEST(ScriptsTest)
#include "scripts_test.moc"
