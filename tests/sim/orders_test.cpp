#include "core/study/orders.h"

#include <QTest>

#include <random>

#include "backends/orders/all_orders.h"
#include "backends/sim/explore.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/move.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

using Cap = Coverage::Cap;
constexpr auto usualFaults = "kill,lose-request,lose-reply";

Search ordersOf(const std::string& toml, std::string_view faults = {}, AllOrders bounds = {}) {
  return {.scenario = scenarioOf(toml),
          .faults = faults.empty() ? std::vector<FaultKind>{} : parseFaults(faults),
          .all = std::move(bounds)};
}

std::string recipeFor(int workers, const std::string& recipe) {
  return "workers.count = " + std::to_string(workers) + "\nrecipe = '" + recipe + "'\n";
}

std::string scriptFor(int workers, const std::string& server, const std::string& acquire,
                      const std::string& release) {
  return "workers.count = " + std::to_string(workers) + "\nscript = '''\nserver = '" + server +
         "'\nfunction acquire(lock)\n" + acquire + "\nreturn true end\nfunction release(lock)\n" +
         release + "\nend\n'''\n";
}

Exploration tried(const Search& search) {
  return explore(search, [](double /*share*/) {});
}

/// "none" only if the search was complete.
QString outcomeOf(const Search& search) {
  const Exploration result = tried(search);
  if (!result.bug) return result.coverage->cap == Cap::None ? "none" : "incomplete";
  return result.bug->isAStall() ? "stall" : nameOf(result.bug->violated).data();
}

constexpr auto setUntilMine =
    "while not redis.call('SET', lock.key, lock.id, 'NX', 'PX', lock.ttl) do sleep(1) end";
constexpr auto deleteKey = "redis.call('DEL', lock.key)";

/// A queue of znodes, whose waiters do `onWaking` when the one ahead has gone.
std::string queueScript(const std::string& order, const std::string& onWaking) {
  return scriptFor(3, "zookeeper",
                   R"(zk.create(lock.key, '')
    lock.node = zk.create(lock.key .. '/' .. lock.id .. '-', '', {ephemeral = true, sequential = true})
    while true do
      local names, ahead = zk.children(lock.key)
      table.sort(names, function(a, b) return )" +
                       order + R"( end)
      for _, name in ipairs(names) do
        if lock.key .. '/' .. name == lock.node then break end
        ahead = lock.key .. '/' .. name
      end
      if not ahead then break end
      if zk.get(ahead, {watch = true}) then wait() )" +
                       onWaking + " end end",
                   "zk.delete(lock.node)");
}

/// Of parts that are sound or not, and that may mend each other's flaws.
std::string randomScript(std::mt19937& dice) {
  const auto among = [&](std::initializer_list<const char*> parts) -> std::string {
    return parts.begin()[dice() % parts.size()];
  };
  if (dice() % 2 == 0) {
    const std::string attempt = among({"redis.call('SET', lock.key, lock.id, 'NX', 'PX', lock.ttl)",
                                       "redis.call('SETNX', lock.key, lock.id) == 1",
                                       "not redis.call('GET', lock.key) and redis.call('SET', "
                                       "lock.key, lock.id, 'PX', lock.ttl)"});
    const std::string orElse = among({"", " or redis.call('GET', lock.key) == lock.id"});
    const std::string then = among({"", "redis.call('PEXPIRE', lock.key, lock.ttl)"});
    return scriptFor(2, "redis", "while not (" + attempt + orElse + ") do sleep(20) end " + then,
                     among({deleteKey, "repeat until redis.call('DEL', lock.key)",
                            "if redis.call('GET', lock.key) == lock.id then redis.call('DEL', "
                            "lock.key) end"}));
  }
  const std::string kind = among({"true", "true", "false"});
  const std::string onRefusal =
      among({"if zk.exists(lock.key, {watch = true}) then wait() end",
             "zk.exists(lock.key, {watch = true}) wait()",
             "if zk.exists(lock.key, {watch = true}) then wait() end break",
             "local id = zk.get(lock.key, {watch = true}) if id == lock.id then break elseif id "
             "then wait() end"});
  return scriptFor(
      2, "zookeeper",
      "while not zk.create(lock.key, lock.id, {ephemeral = " + kind + "}) do " + onRefusal + " end",
      among({"zk.delete(lock.key)",
             "while select(2, zk.delete(lock.key)) == 'connection-lost' do end"}));
}

}  // namespace

class OrdersTest : public QObject {
  Q_OBJECT
 private slots:
  void aSoundRecipePassesInEveryOrder_data() {
    QTest::addColumn<QString>("recipe");
    for (const char* recipe : soundRecipes) {
      if (objectionToMoves({.recipe = recipe}).empty()) QTest::newRow(recipe) << recipe;
    }
  }
  void aSoundRecipePassesInEveryOrder() {
    QFETCH(QString, recipe);
    const std::string own = recipe.contains("semaphore")    ? "lock.permits = 2\n"
                            : recipe.contains("read-write") ? "worker = [{id = 1, mode = 'read'}]\n"
                                                            : "";
    QCOMPARE(outcomeOf(ordersOf(recipeFor(3, recipe.toStdString()) + own, usualFaults)), "none");
    const std::string patient = recipeFor(2, recipe.toStdString()) + "workers.patience = '1s'\n";
    QCOMPARE(outcomeOf(ordersOf(patient + own, usualFaults)), "none");
    // No order is left out by a reduction that would have shown a flaw.
    QCOMPARE(outcomeOf(ordersOf(patient + own, usualFaults, {.reduces = false})), "none");
  }

  void aFlawIsFoundAndItsOrderFailsLive_data() {
    QTest::addColumn<QString>("toml");
    QTest::addColumn<QString>("faults");
    QTest::addColumn<QString>("violated");
    const auto row = [](const char* name, const std::string& toml, const char* faults,
                        const char* violated) {
      QTest::newRow(name) << QString::fromStdString(toml) << faults << violated;
    };
    row("no lock", recipeFor(3, "none"), "", "stock");
    row("a hold lasts until its own move", scriptFor(2, "redis", "", "") + "lock.permits = 1", "",
        "exclusion");
    row("so does a permit", scriptFor(3, "redis", "", "") + "lock.permits = 2", "", "exclusion");
    row("a loser deletes", recipeFor(3, "redis-setnx-article"), "", "exclusion");
    row("a death before the TTL", recipeFor(3, "redis-spin"), "kill", "progress");
    row("an orphan", recipeFor(3, "zk-ordered-naive"), "lose-reply", "progress");
    row("a lost permit", recipeFor(3, "redis-semaphore-counter"), "kill", "progress");
    row("an ended session", recipeFor(3, "zk-ordered"), "pause", "exclusion");
    row("a lease ends at any move", queueScript("a:sub(-10) < b:sub(-10)", "break"), "kill",
        "exclusion");
    row("ids are not alike to a script", queueScript("a < b", ""), "", "exclusion");
    row("a steal after three tries",
        scriptFor(2, "redis",
                  "for try = 1, 3 do if redis.call('SET', lock.key, lock.id, 'NX') then break end "
                  "sleep(1) end",
                  deleteKey),
        "", "exclusion");
    row("a kill in hand hides no deadlock",
        recipeFor(2, "zk-ordered") +
            "workers.takes = ['a', 'b']\nworker = [{id = 2, takes = ['b', 'a']}]",
        "kill", "progress");
    row("a waiter that gives up",
        scriptFor(3, "redis",
                  "while not redis.call('SET', lock.key, lock.id, 'NX') do if now() >= "
                  "lock.deadline then release(lock) return false end sleep(1) end",
                  deleteKey) +
            "workers.patience = '1s'",
        "", "exclusion");
  }
  void aFlawIsFoundAndItsOrderFailsLive() {
    QFETCH(QString, toml);
    QFETCH(QString, faults);
    QFETCH(QString, violated);
    const Exploration result = tried(ordersOf(toml.toStdString(), faults.toStdString()));
    QVERIFY(result.bug.has_value());
    QCOMPARE(nameOf(result.bug->violated).data(), violated);
    Scenario saved = scenarioOf(toToml(result.bug->scenario));
    QVERIFY(saved.moves == result.bug->scenario.moves);
    for (const int processes : {0, saved.workerCount}) {
      saved.processes = processes;
      const Report live = playLive(saved).report;
      QVERIFY(!live.moveMissed);
      QCOMPARE(verdictOn(result.bug->violated, live.verdicts()), Verdict::Violated);
    }
  }

  void theSoundTwinsOfThoseFlawsPass() {
    QCOMPARE(outcomeOf(ordersOf(queueScript("a:sub(-10) < b:sub(-10)", ""), "kill")), "none");
    QCOMPARE(outcomeOf(ordersOf(scriptFor(3, "redis", setUntilMine, deleteKey), "kill")), "none");
    Search fenced = ordersOf(recipeFor(2, "redis-token") + "lock.fencing = true", "expire");
    fenced.find = Property::Stock;
    QCOMPARE(outcomeOf(fenced), "none");
    fenced.scenario.fencing = false;
    QCOMPARE(outcomeOf(fenced), "stock");
  }

  void aPollerThatGivesUpLateIsNotStuck() {
    const std::string script = scriptFor(
        2, "redis",
        "for try = 1, 50 do if redis.call('SETNX', lock.key, lock.id) == 1 then return true end "
        "sleep(1) end do return false end",
        deleteKey);
    QCOMPARE(outcomeOf(ordersOf(script, "kill")), "none");
  }

  void aWaitThatOnlyATtlEndsIsReported() {
    const std::string lateSubscriber =
        scriptFor(2, "redis",
                  "while not redis.call('SET', lock.key, lock.id, 'NX', 'PX', lock.ttl) do "
                  "redis.subscribe(lock.key) wait(lock.ttl) end",
                  "redis.call('DEL', lock.key) redis.call('PUBLISH', lock.key, '')");
    QCOMPARE(outcomeOf(ordersOf(lateSubscriber)), "stall");
  }

  void movesDoNotTickTheClock() {
    const auto statesWith = [](const std::string& look) {
      const std::string acquire = "redis.call(" + look + ") " + setUntilMine;
      return tried(ordersOf(scriptFor(2, "redis", acquire, deleteKey))).coverage->states;
    };
    QCOMPARE(statesWith("'PTTL', lock.key"), statesWith("'EXISTS', lock.key"));
  }

  void whatAMoveCannotOrderIsRefused() {
    for (const char* recipe : {"redlock", "redis-watchdog", "zk-article", "mysql-table"})
      QVERIFY_THROWS_EXCEPTION(InputError, tried(ordersOf(recipeFor(2, recipe))));
    QVERIFY_THROWS_EXCEPTION(InputError, tried(ordersOf(recipeFor(9, "zk-ordered"))));
    QVERIFY_THROWS_EXCEPTION(InputError, tried(ordersOf(recipeFor(2, "zk-ordered"), "partition")));
    QVERIFY_THROWS_EXCEPTION(InputError,
                             tried(ordersOf(scriptFor(2, "redis", "every(9, print)", ""))));
  }

  void aCapIsIncompleteAndCoresChangeNothing() {
    for (const char* recipe : {"zk-ordered", "zk-ordered-naive"}) {
      const auto on = [&](unsigned threads) {
        const Exploration result =
            tried(ordersOf(recipeFor(4, recipe), usualFaults, {.threads = threads}));
        return std::pair{result.coverage->states, result.bug ? toToml(result.bug->scenario) : ""};
      };
      QVERIFY(on(1) == on(3));
    }
    QCOMPARE(outcomeOf(ordersOf(recipeFor(4, "zk-ordered"), usualFaults, {.mostBytes = 1 << 20})),
             "incomplete");
  }

  void aFindIsShrunk() {
    const Exploration result =
        tried(ordersOf(recipeFor(4, "redis-spin"), "kill", {.mostFaults = 2}));
    QCOMPARE(result.bug->scenario.workerCount, 2);
    QCOMPARE(std::ranges::count(*result.bug->scenario.moves, Move::Type::Kill, &Move::type), 1);
  }

  void aMoveThatCannotBeMadeIsReported() {
    const std::string lock = recipeFor(2, "redis-token");
    const Played run = playLive(scenarioOf(lock + "moves = ['W1 Acquire', 'w2 release']"));
    QCOMPARE(run.report.moveMissed->number, 2);
    QCOMPARE(run.report.requests.sold, 2);
    for (const char* moves : {"['w3']", "['w1 dance']", "['wait']", "[]\nworkers.latency = '1ms'"})
      QVERIFY_THROWS_EXCEPTION(InputError, validate(scenarioOf(lock + "moves = " + moves)));
  }

  void reductionsChangeNoVerdictAndSamplingFindsNoMore_data() {
    QTest::addColumn<unsigned>("seed");
    for (unsigned seed = 1; seed <= 4; ++seed) QTest::addRow("%u", seed) << seed;
  }
  void reductionsChangeNoVerdictAndSamplingFindsNoMore() {
    QFETCH(unsigned, seed);
    std::mt19937 dice{seed};
    for (int round = 0; round < 6; ++round) {
      const std::string script = randomScript(dice);
      const char* fault = std::array{"kill", "lose-request", "lose-reply"}.at(dice() % 3);
      Search search = ordersOf(script + "workers.requests = 1", fault,
                               {.mostFaults = 2, .shrinks = false, .reportsStalls = false});
      search.find = dice() % 2 == 0 ? Property::Exclusion : Property::Progress;
      const QString reduced = outcomeOf(search);
      search.all->reduces = false;
      QVERIFY2(outcomeOf(search) == reduced && reduced != "incomplete", script.c_str());
      search.all.reset();
      search.runs = 60;
      const std::optional<Exploration::Bug> sampled = tried(search).bug;
      QVERIFY2(reduced != "none" || !sampled || sampled->scenario.faults.size() > 2,
               script.c_str());
    }
  }

  void everyChoiceOfAPersonCanBeFollowed() {
    std::mt19937 dice{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
    for (const char* recipe : {"redis-token", "redis-queue", "zk-unordered", "zk-handoff"}) {
      for (int round = 0; round < 10; ++round) {
        Search search =
            ordersOf(recipeFor(3, recipe) + (round % 2 == 0 ? "workers.patience = '1s'" : ""),
                     "kill,lose-request,lose-reply,expire,disconnect", {.mostFaults = 2});
        search.scenario = fitForMoves(search.scenario);
        std::vector<Move>& moves = search.all->opening;
        for (std::vector<Move> choices;
             moves.size() < 30 && !(choices = choicesAfter(search)).empty();)
          moves.push_back(choices[dice() % choices.size()]);
        search.scenario.moves = moves;
        QVERIFY2(!Recorder{}.simulate(search.scenario).report.moveMissed,
                 toToml(search.scenario).c_str());
      }
    }
  }
};

LOCKLAB_TEST(OrdersTest)
#include "orders_test.moc"
