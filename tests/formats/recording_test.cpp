#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <fstream>
#include <random>

#include "core/recording/header_codec.h"
#include "core/scenario/scenario_file.h"
#include "tests/formats/samples.h"
#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

// Two workers read by turns, every 100 ms, and each read takes 150 ms.
std::vector<Event> readsUntil(Time end) {
  std::vector<Event> events{eventAt(0s, 1, Kind::Joined), eventAt(0s, 2, Kind::Joined)};
  for (Time at{}; at + 150ms < end; at += 100ms) {
    Event read = eventAt(at, at % 200ms == 0s ? 1 : 2, Kind::Called);
    read.number = static_cast<std::int32_t>(at / 100ms);
    read.purpose = Purpose::ReadStock;
    read.step = Step::Read;
    read.value = 50;
    events.push_back(read);
    read.at += 150ms;
    read.kind = Kind::Answered;
    events.push_back(read);
  }
  std::ranges::sort(events, {}, [](const Event& e) { return std::tie(e.at, e.kind, e.worker); });
  events.push_back(Event{.at = end, .value = 50, .kind = Kind::StockSeen, .detail = 1});
  events.push_back(eventAt(end, 0, Kind::RunEnded).with(Ending::Stopped));
  return events;
}

std::string contentOf(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream{path, std::ios::binary}.rdbuf();
  return bytes.str();
}

RecordingReader readerOf(const std::string& bytes) {
  return {std::make_unique<std::istringstream>(bytes), "run.locklab"};
}

QString refusalOf(const std::string& bytes) {
  return QString::fromStdString(errorOf([&] {
    RecordingReader reader = readerOf(bytes);
    readAll(reader);
  }));
}

}  // namespace

class RecordingTest : public QObject {
  Q_OBJECT

  std::string recorded(const std::vector<Event>& events,
                       const RunHeader& header = sampleHeader(2)) {
    RecordingWriter writer{path_, header};
    for (const Event& event : events) writer.append({&event, 1}, event.at);
    writer.finish(7s);
    return contentOf(path_);
  }

  QTemporaryDir folder_;
  std::string path_ = folder_.filePath("run.locklab").toStdString();

 private slots:
  void keepsTheWholeHeader() {
    RunHeader header = sampleHeader(2);
    header.scenario = caseScenario("basic-redis-expiry-back-on");
    header.scenario.title = std::string(5000, 'x') + "\xff\n" + awkwardTitle;
    header.scenario.recipe = "no-longer-in-the-catalogue";
    header.servers = "private Redis 7";
    header.isSampled = header.lock.renews = header.lock.sharesReads = true;
    header.lockNames = header.scenario.takes = {"a", "b"};
    header.recipeSource = "co_await\n\tacquire();\n";
    header.requestSource = "co_await sell();\n";
    const RunHeader read = readerOf(recorded({}, header)).header();
    QCOMPARE(read.scenario.title, header.scenario.title);
    QCOMPARE(toToml(read.scenario), toToml(header.scenario));
    QCOMPARE(read.lock, header.lock);
    QCOMPARE(read.lockNames, header.lockNames);
    QVERIFY(read.isSampled);
    for (const auto text : {&RunHeader::engine, &RunHeader::runId, &RunHeader::servers,
                            &RunHeader::recipeSource, &RunHeader::requestSource}) {
      QCOMPARE(read.*text, header.*text);
    }
    QVERIFY(looksLikeRecording(path_));
    QVERIFY(!looksLikeRecording(testFile("cases/basic-no-lock.toml").toStdString()));
  }

  void keepsEveryBitOfAnEvent() {
    std::mt19937 random{1};
    const auto any = [&] {
      constexpr std::array<std::uint32_t, 4> extremes{0, INT32_MAX, 1U << 31, UINT32_MAX};
      return random() % 2 == 0 ? extremes[random() % 4] : static_cast<std::uint32_t>(random());
    };
    const auto signedAny = [&] { return static_cast<std::int32_t>(any()); };
    RunHeader header = sampleHeader(2);
    header.lockNames = header.scenario.takes = {"a", "b"};
    const auto anyText = [&] {
      return header.texts->add(std::string(any() % 300, static_cast<char>('a' + any() % 26)));
    };
    std::vector<Event> events;
    for (Time at{}; events.size() < 3 * recording::mostEventsInBlock; at += 1ns * (any() % 999)) {
      events.push_back({at, any(), workerAt(any() % 2), signedAny(),
                        RequestId{WorkerId{any()}, any()}, signedAny(), signedAny(), anyText(),
                        anyText(), anyText(), static_cast<std::uint16_t>(any()),
                        static_cast<LockId>(any() % 2), Kind::WatchFired,
                        static_cast<Server>(any() % 8), static_cast<Step>(any() % 7),
                        static_cast<Purpose>(any() % 11), static_cast<Form>(any() % 8),
                        static_cast<Mode>(any() % 2), static_cast<std::uint8_t>(any() % 5)});
    }
    events.push_back(eventAt(1000h, 0, Kind::RunEnded));
    RecordingReader reader = readerOf(recorded(events, header));
    QVERIFY(reader.progress() < 0.01);
    QVERIFY(readAll(reader) == events);
    for (const Event& event : events)
      QVERIFY((*reader.header().texts)[event.content] == (*header.texts)[event.content]);
    QCOMPARE(reader.wall(), 7s);
    QCOMPARE(reader.progress(), 1.0);
    QVERIFY(!reader.cutShort());
  }

  void aSmallFileHoldsFewEvents() {
    std::vector<Event> events(100'000, eventAt(0s, 1, Kind::Heartbeat));
    events.push_back(eventAt(0s, 0, Kind::RunEnded));
    const std::string bytes = recorded(events);
    QVERIFY(bytes.size() > events.size() / 6);
    RecordingReader reader = readerOf(bytes);
    QVERIFY(readAll(reader) == events);
  }

  void opensWhenCutAtAnyByte() {
    const std::vector<Event> events = readsUntil(2s);
    const std::string bytes = recorded(events);
    const std::size_t headerEnd =
        recording::preambleSize +
        recording::BlockPacker{}.pack(recording::encodeHeader(sampleHeader(2))).size();
    for (std::size_t size = 1; size < headerEnd; ++size) {
      QVERIFY(refusalOf(bytes.substr(0, size)).contains("cut short before its first event"));
    }
    std::ptrdiff_t kept = 0;
    for (std::size_t size = headerEnd; size < bytes.size(); ++size) {
      RecordingReader reader = readerOf(bytes.substr(0, size));
      const std::vector<Event> read = readAll(reader);
      QVERIFY(reader.cutShort());
      QCOMPARE(read.back().as<Ending>(), Ending::CutShort);
      const auto madeUp = std::ranges::mismatch(read, events).in1;
      QVERIFY(std::exchange(kept, madeUp - read.begin()) <= madeUp - read.begin());
      for (const Event& event : std::span{madeUp, read.end() - 1}) {
        QCOMPARE(event.as<Status>(), Status::Unanswered);
      }
      QCOMPARE(std::ranges::count(read, Kind::Called, &Event::kind),
               std::ranges::count(read, Kind::Answered, &Event::kind));
      const Verdicts verdicts = recordOf(reader.header(), read).analysis().verdictsAt(1h);
      QCOMPARE(verdicts.progress, Verdict::Unknown);
    }
    QVERIFY(events[kept].at > 1500ms);
  }

  void noticesAnyFlippedBit() {
    const std::string bytes = recorded(readsUntil(1s));
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
      std::string flipped = bytes;
      flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << bit % 8));
      const QString refusal = refusalOf(flipped);
      QVERIFY(refusal.startsWith("run.locklab: "));
      QVERIFY(bit / 8 < recording::preambleSize || refusal.contains("checksum"));
    }
    QVERIFY(refusalOf(bytes + "x").contains("goes on after its end"));
  }

  void noticesAMissingBlock() {
    recording::BlockPacker packer;
    const std::string start =
        recording::preamble() + packer.pack(recording::encodeHeader(sampleHeader(2)));
    const std::string first = packer.pack(recording::encodeBatch({.until = 1s}));
    const std::string second = packer.pack(recording::encodeBatch({.until = 2s}));
    QCOMPARE(refusalOf(start + first + second), "");
    QVERIFY(refusalOf(start + second).contains("checksum"));
  }

  void saysWhyAFileDoesNotOpen() {
    std::string newer = recorded({});
    newer[recording::signature.size()] = 3;
    QVERIFY(refusalOf(newer).contains("format version 3"));
    QVERIFY(refusalOf("recipe = \"none\"\n").contains("not a LockLab recording"));
    QVERIFY(refusalOf("").contains("empty"));
    QCOMPARE(errorOf([&] { RecordingReader{path_ + "x"}; }),
             path_ + "x: cannot read this file: No such file or directory.");
    QVERIFY(errorOf([&] {
              RecordingReader{folder_.path().toStdString()};
            }).ends_with("Is a directory."));

    RunHeader header = sampleHeader(2);
    header.scenario.faults = {{.kind = FaultKind::Kill, .worker = WorkerId{3}, .at = 1s}};
    const std::string block = recording::BlockPacker{}.pack(recording::encodeHeader(header));
    QVERIFY(refusalOf(recording::preamble() + block).contains("damaged: scenario:"));
    QVERIFY(errorOf<SystemError>([&] { recorded({}, header); }).ends_with("found 3."));
  }

  void refusesEventsThatMakeNoSense() {
    const Event grant = eventAt(1s, 1, Kind::Granted);
    const std::vector<std::pair<std::vector<Event>, const char*>> cases{
        {{eventAt(0s, 3, Kind::Granted)}, "event 1 names no worker"},
        {{eventAt(0s, 0, Kind::Called)}, "event 1 names no worker"},
        {{eventAt(0s, 1, Kind{200})}, "unknown kind"},
        {{eventAt(0s, 0, Kind::RunEnded).with(99)}, "unknown kind"},
        {{{.worker = WorkerId{1}, .step = Step{99}}}, "unknown kind"},
        {{{.worker = WorkerId{1}, .value = -1, .kind = Kind::StockWritten}}, "below 0"},
        {{grant, eventAt(0s, 2, Kind::Joined)}, "event 2 goes back in time"},
        {std::vector(2, eventAt(0s, 0, Kind::Surveyed)), "repeats a survey"},
        {{grant, grant}, "to its holder"},
        {{eventAt(0s, 0, Kind::RunEnded), grant}, "after the run's end"},
        {{eventAt(Time::max() / 2, 1, Kind::Joined)}, "out of range"},
        {std::vector(100, eventAt(0s, 1, Kind::Called)), "too many calls"},
        {std::vector(20'000, eventAt(0s, 1, Kind::EntryCreated)), "too many entries"},
        {{{.worker = WorkerId{1}, .lock = LockId{1}}}, "names no lock"},
    };
    for (const auto& [events, cause] : cases) {
      QVERIFY2(refusalOf(recorded(events)).contains(cause), cause);
    }
  }

  void losesHalfASecondAtMostToSigkill() {
    const pid_t child = fork();
    if (child == 0) {
      RecordingWriter writer{path_, sampleHeader(2)};
      const std::vector<Event> events = readsUntil(3s);
      appendAsARun(writer, std::span{events}.first(events.size() - 2));
      for (Time now = 3s; now <= 5s; now += 2ms) writer.append({}, now);
      std::raise(SIGKILL);
    }
    int status = 0;
    QCOMPARE(waitpid(child, &status, 0), child);
    QVERIFY(WIFSIGNALED(status));
    RecordingReader reader{path_};
    const std::vector<Event> read = readAll(reader);
    QCOMPARE(read.size(), readsUntil(3s).size() - 1);
    QVERIFY(reader.cutShort());
    QVERIFY(read.back().at >= 4500ms);
  }

  void staysReadableWhenTheFileCannotGrow() {
    const std::vector<Event> events = readsUntil(60s);
    RecordingWriter writer{path_, sampleHeader(2)};
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{2000, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string error = errorOf<SystemError>([&] { appendAsARun(writer, events); });
    setrlimit(RLIMIT_FSIZE, &before);
    QCOMPARE(error, path_ + ": cannot write this recording: File too large.");

    // There is room again, but the file ends in half a block.
    writer.append(events, 61s);
    QCOMPARE(errorOf<SystemError>([&] { writer.finish(1s); }), error);
    RecordingReader reader{path_};
    QVERIFY(readAll(reader).back().at > 2s);
    QVERIFY(reader.cutShort());
  }

  void namesAFolderThatIsNotThere() {
    QCOMPARE(errorOf<SystemError>([&] { RecordingWriter(path_ + ".d/run", sampleHeader(1)); }),
             path_ + ".d/run: cannot write this recording: No such file or directory.");
  }

  void keepsTheEndingOfAFailedRunWithoutFinish() {
    const std::vector events{eventAt(1s, 0, Kind::RunEnded).with(Ending::Failed)};
    RecordingWriter{path_, sampleHeader(1)}.append(events, 1s);
    RecordingReader reader{path_};
    QVERIFY(readAll(reader) == events);
  }

  void opensVersion2() {
    const Played run = openRecording(testFile("formats/fixtures/version-2.locklab"));
    const std::string atTheTime =
        contentOf(testFile("formats/fixtures/version-2.report.json").toStdString());
    const QJsonObject expected = QJsonDocument::fromJson(atTheTime.c_str()).object();
    QCOMPARE(expected["exclusion"], "violated");
    QCOMPARE(
        keysThatChanged(expected, QJsonDocument::fromJson(toJson(run.report).c_str()).object()),
        QStringList{});
    QCOMPARE(run.record->texts()[run.events(Kind::Called).at(0).command],
             "create -e -s queue/w1-1- w1-1");
  }

  void opensVersion1() {
    RecordingReader reader{testFile("formats/fixtures/version-1.locklab").toStdString()};
    const RunRecord record = recordOf(reader.header(), readAll(reader));
    const Report report =
        makeReport(record.header(), record.analysis(), record.history().latest(), reader.wall());
    QVERIFY(record.header().recipeSource.contains("co_await"));
    QCOMPARE(report.verdicts(), (Verdicts{Verdict::Violated, Verdict::Violated, Verdict::Ok}));

    // The report of the live run that was recorded. Later reports may have more keys.
    const std::string atTheTime =
        contentOf(testFile("formats/fixtures/version-1.report.json").toStdString());
    const QJsonObject expected = QJsonDocument::fromJson(atTheTime.c_str()).object();
    QCOMPARE(expected["events"], 65);
    QCOMPARE(keysThatChanged(expected, QJsonDocument::fromJson(toJson(report).c_str()).object()),
             QStringList{});
  }
};

LOCKLAB_TEST(RecordingTest)
#include "recording_test.moc"
