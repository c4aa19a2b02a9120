#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <random>

#include "core/formats/jepsen.h"
#include "tests/formats/samples.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Verdict judged(const RunRecord& record, Interval interval = {}) {
  return readJepsenText(exported(writeEdn, record, interval), "run.edn").exclusion;
}

// "type f process time" for each entry.
QStringList entriesOf(const std::vector<Event>& events, Interval interval = {}) {
  const std::string edn = exported(writeEdn, recordOf(sampleHeader(2), events), interval);
  QString text = QString::fromStdString(edn);
  text.remove(QRegularExpression{R"(\[|\]|\{:type :|, :index \d+\})"});
  return text.replace(QRegularExpression{R"(, :\w+ :?)"}, " ").split('\n', Qt::SkipEmptyParts);
}

// Workers that mostly respect the lock, die at any point, and often act in the same instant.
std::vector<Event> randomRun(std::mt19937& random, bool deathsAreLate) {
  State state{sampleHeader(3).scenario};
  std::vector<Event> events;
  for (Time now{}; events.size() < 30; now += 1us * (random() % 2)) {
    Event event{.at = now, .worker = workerAt(random() % 3), .kind = Kind::RequestEnded};
    const Phase phase = state[event.worker].phase;
    if (random() % 8 == 0) {
      event.kind = Kind::Died;
      event.lagUs = deathsAreLate ? static_cast<std::uint32_t>(random() % 6) : 0;
    } else if (phase == Phase::Idle) {
      event.kind = Kind::RequestBegan;
    } else if (phase == Phase::Holding) {
      event.kind = Kind::ReleaseBegan;
    } else if (phase == Phase::Waiting && (state.locks[0].holders.empty() || random() % 3 == 0)) {
      event.kind = Kind::Granted;
    }
    state.apply(events.emplace_back(event));
  }
  return events;
}

QJsonArray traceOf(const RunRecord& record, Interval interval) {
  const std::string json = exported(writeTrace, record, interval);
  return QJsonDocument::fromJson(json.c_str())["traceEvents"].toArray();
}

}  // namespace

/// The text exports, of runs that are made up.
class ExportTest : public QObject {
  Q_OBJECT
 private slots:
  void ednIsJudgedAsTheRunIs() {
    std::mt19937 random{1};
    std::array<int, 4> seen{};
    for (int round = 0; round < 5000; ++round) {
      const RunRecord record = recordOf(sampleHeader(3), randomRun(random, true));
      for (const Time to : {Time::max(), Time{1us * (random() % 15)}}) {
        const Verdict verdict = record.analysis().verdictsAt(to).exclusion;
        ++seen[static_cast<std::size_t>(verdict)];
        // What is only in doubt is no violation, and a history has no third verdict.
        QCOMPARE(judged(record, {0s, to}), verdict == Verdict::Unknown ? Verdict::Ok : verdict);
      }
    }
    QVERIFY(seen[0] > 100 && seen[1] > 100 && seen[2] > 100);
  }

  void ednOfAnIntervalIsViolatedIfHoldsOverlapInIt() {
    std::mt19937 random{2};
    for (int round = 0; round < 5000; ++round) {
      const std::vector<Event> events = randomRun(random, false);
      const Time from = 1us * (random() % 10);
      const Time to = from + 1us * (random() % 5);
      State state{sampleHeader(3).scenario};
      bool overlap = false;
      for (const Event& event : events) {
        overlap = overlap || (event.at >= from && state.locks[0].holders.size() > 1);
        if (event.at > to) break;
        state.apply(event);
        overlap = overlap || (event.at >= from && state.locks[0].holders.size() > 1);
      }
      QCOMPARE(judged(recordOf(sampleHeader(3), events), {from, to}),
               overlap ? Verdict::Violated : Verdict::Ok);
    }
  }

  void ednRetiresAKilledWaiterAndReleasesForAKilledHolder() {
    const std::vector events{eventAt(1ns, 1, Kind::RequestBegan), eventAt(2ns, 1, Kind::Granted),
                             eventAt(3ns, 2, Kind::RequestBegan), eventAt(4ns, 2, Kind::Died),
                             eventAt(5ns, 2, Kind::RequestBegan), eventAt(6ns, 1, Kind::Died),
                             eventAt(7ns, 2, Kind::Granted),      eventAt(8ns, 0, Kind::RunEnded)};
    QCOMPARE(entriesOf(events),
             (QStringList{"invoke acquire 1 1", "ok acquire 1 2", "invoke acquire 2 3",
                          "info acquire 2 4", "invoke acquire 4 5", "invoke release 1 6",
                          "ok release 1 6", "ok acquire 4 7"}));
    QCOMPARE(entriesOf(events, {3ns, 3ns}),
             (QStringList{"invoke acquire 1 3", "ok acquire 1 3", "invoke acquire 2 3",
                          "info acquire 2 3"}));
    QCOMPARE(entriesOf(events, {1s, 2s}), QStringList{});
  }

  void csvHoldsNoFormula() {
    const std::vector events{
        Event{.at = 1500ms, .value = -3, .kind = Kind::StockSeen},
        Event{.at = 2s, .worker = WorkerId{1}, .value = 7, .kind = Kind::Joined}};
    QCOMPARE(exported(writeCsv, recordOf(sampleHeader(1), events)),
             "time_s,worker,event,step,status,name,request,stock,lag_us,line,text,lock,mode\r\n"
             "1.500000000,,stock-seen,,,,,'-3,,,the lab reads a stock of -3,,\r\n"
             "2.000000000,1,joined,,,,,,,,\"connected, in process 7\",,\r\n");
  }

  void traceIsClippedAndKeepsTheTitle() {
    const std::vector events{
        eventAt(0ms, 1, Kind::RequestBegan), eventAt(1ms, 1, Kind::Granted),
        Event{.at = 1ms, .worker = WorkerId{1}, .value = 49, .kind = Kind::StockWritten},
        eventAt(3ms, 1, Kind::Paused), eventAt(9ms, 0, Kind::RunEnded)};
    const QJsonArray trace = traceOf(recordOf(sampleHeader(1), events), {2ms, 5ms});
    QCOMPARE(trace[0][u"args"][u"name"].toString(), awkwardTitle);
    QStringList spans;
    for (const auto& item : trace) {
      if (item[u"ph"].toString() != "X") continue;
      spans << QString{"%1 %2 %3"}
                   .arg(item[u"name"].toString())
                   .arg(item[u"ts"].toInt())
                   .arg(item[u"dur"].toInt());
    }
    QCOMPARE(spans, (QStringList{"request 2000 3000", "hold 2000 3000", "paused 3000 2000"}));
    QCOMPARE(trace.last()[u"args"][u"stock"].toInt(), 49);
  }

  void progressRisesAndCanCancel() {
    const RunRecord record =
        recordOf(sampleHeader(1), std::vector(20'000, eventAt(1s, 1, Kind::RequestBegan)));
    for (const auto write : {writeCsv, writeTrace, writeEdn}) {
      std::ostringstream out;
      std::vector<double> shares;
      write(record, {}, out, [&](double share) { shares.push_back(share); });
      QVERIFY(shares.size() > 3 && std::ranges::is_sorted(shares));
      QCOMPARE(shares.back(), 1.0);
      const auto cancel = [](double share) {
        if (share > 0.5) throw std::range_error{"cancelled"};
      };
      QCOMPARE(errorOf<std::range_error>([&] { write(record, {}, out, cancel); }), "cancelled");
    }
  }
};

LOCKLAB_TEST(ExportTest)
#include "export_test.moc"
