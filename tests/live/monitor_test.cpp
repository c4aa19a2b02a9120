#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include <map>

#include "backends/live/live_engine.h"
#include "core/recipes/catalogue.h"
#include "core/run/run.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto runId = "0123456789ab";

/// What a Redis receives, by its own account.
class Monitor {
 public:
  explicit Monitor(const Address& address)
      : login_{"-p", QString::number(address.port), "--no-auth-warning", "-a",
               address.password.c_str()} {
    cli_.start("redis-cli", login_ + QStringList{"MONITOR"});
    readUntil("OK\n");
  }
  ~Monitor() {
    cli_.kill();
    cli_.waitForFinished();
  }

  /// Each connection's commands so far, less those by which a port keeps the lab informed.
  QList<QStringList> connections() {
    QProcess::execute("redis-cli", login_ + QStringList{"ECHO", "the end"});
    readUntil("the end");
    static const QRegularExpression line{R"(\[0 (127\S+)\] (.*))"};
    static const QRegularExpression aside{"^(AUTH|PING|SADD keys|PUBLISH locklab:by)"};
    QMap<QString, QStringList> commands;
    for (const auto& match : line.globalMatch(text_)) {
      const QString command = asInTheLog(match.captured(2));
      if (!command.contains(aside)) commands[match.captured(1)] << command;
    }
    return commands.values();
  }

 private:
  static QString asInTheLog(const QString& quoted) {
    QStringList words =
        quoted.mid(1).chopped(1).remove(QString{"locklab:%1:"}.arg(runId)).split(R"(" ")");
    if (words.front() == "EVAL") words[1] = '"' + words[1].section("\\n", 0, 0) + "…\"";
    return words.join(' ');
  }

  void readUntil(const char* text) {
    while (!text_.contains(text)) {
      if (!cli_.waitForReadyRead()) qFatal("redis-cli has stopped");
      text_ += cli_.readAll();
    }
  }

  QStringList login_;
  QProcess cli_;
  QString text_;
};

/// The log's commands, by worker and connection.
QList<QStringList> connectionsIn(const Played& run) {
  std::map<std::tuple<WorkerId, Server, bool, bool>, QStringList> commands;
  for (const Event& call : run.events(Kind::Called)) {
    commands[{call.worker, call.server, isOfTheSale(call), call.step == Step::Subscribe}]
        << std::string{run.record->texts()[call.command]}.c_str();
  }
  QList<QStringList> lists;
  for (const auto& [connection, list] : commands) lists << list;
  return lists;
}

}  // namespace

class MonitorTest : public QObject {
  Q_OBJECT

 private slots:
  void theLogShowsWhatRedisReceived_data() {
    QTest::addColumn<bool>("fencing");
    for (const RecipeInfo& recipe : catalogue()) {
      const std::string name{recipe.name};
      if (!name.starts_with("red")) continue;
      QTest::addRow("%s", name.c_str()) << false;
      if (recipe.has(RecipeInfo::Fences)) QTest::addRow("%s fenced", name.c_str()) << true;
    }
  }

  void theLogShowsWhatRedisReceived() {
    QFETCH(bool, fencing);
    Scenario scenario = scenarioOf(R"(recipe = "none"
        lock = {ttl = "300ms"}
        workers = {count = 3, requests = 2, work = "120ms"})");
    scenario.recipe = QString{QTest::currentDataTag()}.section(' ', 0, 0).toStdString();
    scenario.fencing = fencing;
    const RunHeader header = headerFor(scenario, "live", runId);
    Servers servers{{}};
    const Addresses addresses =
        servers.provide(header.scenario, header.lock, false, [] { return false; });
    std::map<int, Monitor> monitors;
    monitors.try_emplace(addresses.stock.port, addresses.stock);
    for (const auto& [server, address] : addresses.lock)
      monitors.try_emplace(address.port, address);

    LiveEngine engine{header, addresses, servers, ""};
    Recorder recorder;
    Report report = play(header, engine, recorder);
    const QList<QStringList> logged =
        connectionsIn({std::move(recorder.record), std::move(report)});

    QList<QStringList> received;
    for (auto& [port, monitor] : monitors) received << monitor.connections();
    QVERIFY(logged.size() >= 3);
    for (const QStringList& commands : logged) {
      if (!received.contains(commands)) qWarning() << received;
      QVERIFY2(received.removeOne(commands), qPrintable(commands.join('\n')));
    }
    // The rest are the lab's own, and act for no request.
    for (const QStringList& commands : received)
      QCOMPARE(findRequestId(commands.join(' ').toStdString()).worker, WorkerId::None);
  }
};

LOCKLAB_TEST(MonitorTest)
#include "monitor_test.moc"
