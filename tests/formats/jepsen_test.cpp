#include "core/formats/jepsen.h"

#include <fmt/core.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <random>

#include "core/formats/edn_reader.h"
#include "tests/formats/samples.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

std::string entry(std::size_t process, std::string_view type, std::string_view f) {
  return fmt::format("{{:process {} :type :{} :f :{}}}\n", process, type, f);
}

std::string done(std::size_t process, std::string_view f, std::string_view type = "ok") {
  return entry(process, "invoke", f) + entry(process, type, f);
}

JepsenHistory read(const std::string& text) {
  return readJepsenText(text, "h.edn");
}

constexpr int never = 1000;

struct Operation {
  bool acquires;
  int invoked;
  int okAt = never;
  bool failed = false;
};

struct RandomHistory {
  explicit RandomHistory(std::mt19937& random) {
    const std::size_t clients = 1 + random() % 4;
    std::vector<std::optional<std::size_t>> open(clients);
    std::vector<std::size_t> crashes(clients);
    bool held = false;
    for (const int wanted = 1 + static_cast<int>(random() % 18); length < wanted; ++length) {
      const std::size_t client = random() % clients;
      const std::size_t process = client + clients * crashes[client];
      if (const auto id = std::exchange(open[client], std::nullopt)) {
        const std::string_view type = std::array{"ok", "ok", "ok", "fail", "info"}[random() % 5];
        Operation& operation = operations[*id];
        if (type == "ok") operation.okAt = length;
        if (type == "info") ++crashes[client];
        operation.failed = type == "fail";
        text += entry(process, type, operation.acquires ? "acquire" : "release");
      } else {
        // Mostly by turns, or few histories would last long.
        held = random() % 4 == 0 ? held : !held;
        open[client] = operations.size();
        operations.push_back({held, length});
        text += entry(process, "invoke", held ? "acquire" : "release");
      }
    }
  }

  // Tries every order of the operations in the entries up to `last`.
  bool explains(int last, unsigned taken = 0, bool held = false) const {
    int due = never;
    for (std::size_t i = 0; i < operations.size(); ++i) {
      if ((taken >> i & 1) == 0) due = std::min(due, operations[i].okAt);
    }
    if (due > last) return true;
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const Operation& next = operations[i];
      if ((taken >> i & 1) == 0 && !next.failed && next.invoked < due && next.acquires != held &&
          explains(last, taken | 1U << i, !held)) {
        return true;
      }
    }
    return false;
  }

  std::vector<Operation> operations;
  std::string text;
  int length = 0;
};

}  // namespace

class JepsenTest : public QObject {
  Q_OBJECT
 private slots:
  void agreesWithBruteForce() {
    std::mt19937 random{1};
    constexpr int rounds = 20'000;
    int violated = 0;
    for (int round = 0; round < rounds; ++round) {
      const RandomHistory sample{random};
      int first = 0;
      while (first < sample.length && sample.explains(first)) ++first;
      const JepsenHistory history = read(sample.text);
      const bool ok = history.exclusion == Verdict::Ok;
      QVERIFY2(ok == (first == sample.length), sample.text.c_str());
      if (ok) {
        const RunRecord record = recordOf(history.header, history.events);
        QVERIFY2(record.analysis().exclusion().mostHolders() < 2, sample.text.c_str());
      } else {
        QVERIFY2(history.findings.at(0).index == first, sample.text.c_str());
        ++violated;
      }
    }
    QVERIFY(violated > rounds / 5 && violated < rounds * 4 / 5);
  }

  void knowsWhatEachOutcomeMeans() {
    const auto between = [](const std::string& middle) {
      return read(done(0, "acquire") + middle + done(1, "acquire")).exclusion;
    };
    QCOMPARE(between(""), Verdict::Violated);
    QCOMPARE(between(done(0, "release", "fail")), Verdict::Violated);
    QCOMPARE(between(done(0, "release", "info")), Verdict::Ok);
    QCOMPARE(between(entry(0, "invoke", "release")), Verdict::Ok);
    QCOMPARE(between(done(2, "release")), Verdict::Ok);
    QCOMPARE(read(done(0, "release")).findings.at(0).kind, FindingKind::ForeignRelease);
    QCOMPARE(read("[]").exclusion, Verdict::Ok);
  }

  void skipsValuesOfEveryKind() {
    const JepsenHistory history =
        readJepsenFile(testFile("formats/fixtures/every-syntax.edn").toStdString());
    QCOMPARE(history.header.scenario.title, "every-syntax.edn");
    const QJsonObject json = QJsonDocument::fromJson(toJson(history).c_str()).object();
    QCOMPARE(json["exclusion"], "violated");
    const QJsonObject finding = json["findings"].toArray().first().toObject();
    QCOMPARE(finding["kind"], "two-holders");
    QCOMPARE(finding["index"], 4);
    QCOMPARE(finding["at_s"].toDouble(), 5e-6);
    QCOMPARE(finding["workers"].toArray(), (QJsonArray{1, 2}));
    QVERIFY(QString::fromStdString(toText(history))
                .contains("line 15  Process 1 acquired the lock at index 4, but process 0"));
    QCOMPARE(read("\xef\xbb\xbf; note\r\n(" + done(0, "acquire") + ")\r\n").events.size(), 4U);
  }

  void countsTheNemesisWhereThereIsNoIndex() {
    const std::string text = "{:process :nemesis :type :info :f :start}" + done(0, "release");
    QCOMPARE(read(text).findings.at(0).index, 2);
  }

  void judgesJsonAsItDoesEdn() {
    std::mt19937 random{7};
    for (int i = 0; i < 300; ++i) {
      const RandomHistory history{random};
      const QStringList objects =
          QString::fromStdString(history.text)
              .replace(QRegularExpression{R"(\{:process (\d+) :type :(\w+) :f :(\w+)\})"},
                       R"({"type": "\2", "f": "\3", "process": \1, "value": null})")
              .split('\n', Qt::SkipEmptyParts);
      const std::string expected = toJson(read(history.text));
      for (const QString& text : {"[" + objects.join(",\n") + "]", objects.join("\r\n")}) {
        QCOMPARE(QString::fromStdString(toJson(readJepsenText(text.toStdString(), "h.json"))),
                 QString::fromStdString(expected).replace("h.edn", "h.json"));
      }
    }
  }

  void saysWhereJsonIsWrong() {
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {" ", "1: expected a Jepsen history"},
             {"[\n{\"type\": ", "2: this is not valid JSON"},
             {"[1]", "1: expected an object"},
             {"[] []", "1: expected nothing after"},
             {R"([{"f": "a", "f": "b"}])", "1: this object has \"f\" twice"},
             {R"([{"type": "ok", "f": "acquire"}])", "1: expected \"process\""},
             {"[{\"value\": " + std::string(9999, '['), "1: values may nest"}}) {
      std::string error;
      try {
        readJepsenText(text, "h.json");
      } catch (const InputError& refusal) {
        error = refusal.what();
      }
      QVERIFY2(error.starts_with("h.json:" + expected), error.c_str());
    }
  }

  void aSecondAcquireByOneProcessMayBeReentry() {
    const auto sentence = [](std::size_t second) {
      return QString::fromStdString(toText(read(done(1, "acquire") + done(second, "acquire"))));
    };
    QVERIFY(sentence(1).contains("The lock may be re-entrant, but the model"));
    QVERIFY(!sentence(2).contains("re-entrant"));
  }

  void saysWhereAFileIsWrong() {
    const std::vector<std::pair<std::string, std::string>> cases{
        {" ; nothing", "1: expected a Jepsen history"},
        {"\n[" + done(0, "acquire"), "2: the file ends before the closing ]"},
        {"\n\n{:value \"open}", "3: this string is never closed"},
        {R"({:value "\q"})", "1: this string has an unknown escape"},
        {"{:value [1}}", "1: expected a value, found }"},
        {"{:value {1}}", "1: this map has a key with no value"},
        {"{:value #<x>}", "1: \"#<\" is not EDN"},
        {"{:f :a :f :b}", "1: this map has :f twice"},
        {std::string{"{ \0}", 4}, "1: expected EDN text"},
        {"[] []", "1: expected nothing after"},
        {"42", "1: expected a map"},
        {"{:type :ok :f :acquire}", "1: expected :process"},
        {entry(0, "invoke", "read"), "1: expected :f"},
        {entry(0, "maybe", "acquire"), "1: expected :type"},
        {"{:process 0 :type :invoke :f :acquire :time 1.5}", "1: expected :time"},
        {entry(0, "ok", "acquire"), "1: process 0 has invoked no :acquire"},
        {entry(0, "invoke", "acquire") + done(0, "acquire"), "2: process 0 invokes"},
    };
    for (const auto& wrong : cases) {
      const std::string error = errorOf([&] { read(wrong.first); });
      QVERIFY2(error.starts_with("h.edn:" + wrong.second), (wrong.first + " → " + error).c_str());
    }
    QVERIFY(errorOf([] { readJepsenFile("missing.edn"); }).starts_with("missing.edn: cannot read"));
  }

  void limitsNesting() {
    for (const char* opening : {"[", "#_", "#tag ", "^", "#{"}) {
      std::string text = "{:value ";
      for (int i = 0; i < 100'000; ++i) text += opening;
      QVERIFY2(errorOf([&] { read(text); }).ends_with("at most 256 deep."), opening);
    }
    const std::string deepest =
        std::string(deepestNesting - 1, '[') + std::string(deepestNesting - 1, ']');
    QCOMPARE(read("{:process :nemesis :value " + deepest + "}").exclusion, Verdict::Ok);
  }

  void bendsTimesToTheOrderOfEntries() {
    const JepsenHistory history = read(
        "{:process 0 :type :invoke :f :acquire :time 1700000000000000000}"
        "{:process 0 :type :ok :f :acquire :time 1700000000000000900}"
        "{:process 0 :type :invoke :f :release :time -5}"
        "{:process 0 :type :ok :f :release}");
    QVERIFY(std::ranges::is_sorted(history.events, {}, &Event::at));
    QCOMPARE(history.events.front().at, 0ns);
    QCOMPARE(history.events.back().at, 900ns);
  }

  void drawsWaitsAndHolds() {
    const JepsenHistory history =
        read(done(7, "acquire") + entry(8, "invoke", "acquire") + done(7, "release") +
             entry(8, "ok", "acquire") + done(8, "release", "fail"));
    QCOMPARE(history.laneNames, (std::vector<std::string>{"7", "8"}));
    const RunRecord record = recordOf(history.header, history.events);
    const auto activity = [&](std::size_t lane, Time at) {
      return static_cast<Activity>(record.timeline().lane(workerAt(lane)).activity.spanAt(at).last);
    };
    QCOMPARE(activity(0, 2ms), Activity::Holding);
    QCOMPARE(activity(0, 3ms), Activity::Idle);
    QCOMPARE(activity(1, 4ms), Activity::Waiting);
    QCOMPARE(activity(1, 7ms), Activity::Holding);
  }

  void takesAHundredThousandCrashesInOneLane() {
    std::string text;
    for (std::size_t i = 0; i < 100'000; ++i) {
      text += done(i, i % 2 == 0 ? "acquire" : "release", "info");
    }
    const JepsenHistory history = read(text);
    QCOMPARE(history.exclusion, Verdict::Ok);
    QCOMPARE(history.laneNames, std::vector<std::string>{"0, 1, 2, …"});
  }

  void judgesMoreProcessesThanThereAreLanes() {
    std::string text;
    for (std::size_t i = 0; i < 3000; ++i) text += entry(i, "invoke", "acquire");
    const JepsenHistory history =
        read(text + entry(2998, "ok", "acquire") + entry(2999, "ok", "acquire"));
    QCOMPARE(history.header.scenario.workerCount, 2000);
    QCOMPARE(history.findings.at(0).index, 3001);
  }

  void keepsTheFileNameAsText() {
    const QByteArray json = toJson(readJepsenText("[]", "a/=\"锁\"\x01\xff.edn")).c_str();
    QCOMPARE(QJsonDocument::fromJson(json)["title"].toString(), "=\"锁\"\x01\uFFFD.edn");
  }
};

LOCKLAB_TEST(JepsenTest)
#include "jepsen_test.moc"
