#include <unistd.h>

#include <QImage>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

#include <filesystem>

#include "backends/system/loopback.h"
#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab::test;

namespace {

constexpr auto title = "</script><b>=1+1 \"锁\"";

// Stands in for a student: presses Next to the end, then Page Up, and notes what each step shows.
constexpr auto student = R"(<pre id="notes"></pre><script>
  const shown = count => new Promise(done => {
    const watcher = new MutationObserver(() => {
      if (!element("count").value.startsWith(count + " /")) return;
      watcher.disconnect();
      done();
    });
    watcher.observe(element("count"), {childList: true});
  });
  const note = () => element("notes").append(JSON.stringify({
    title: document.title, next: element("next").textContent,
    count: element("count").value, words: element("words").textContent,
    picture: [...document.querySelectorAll("#picture text")].map(text => text.textContent).join(""),
  }) + "\n");
  (async () => {
    let count = 1;
    await shown(count);
    for (note(); !element("next").disabled; note()) {
      element("next").click();
      await shown(++count);
    }
    dispatchEvent(new KeyboardEvent("keydown", {key: "PageUp"}));
    await shown(count - 1);
    note();
    console.log("NOTES " + btoa(unescape(encodeURIComponent(element("notes").textContent))) + " END");
  })();
</script>)";

// Notes how much of the lanes' image two steps show, once the browser has loaded it.
constexpr auto laneWatcher = R"(<script>(async () => {
  let notes = "";
  for (const step of [150, 299]) {
    await show(step);
    const image = document.querySelector("#picture svg svg > image");
    const loaded = await Object.assign(new Image, {src: image.href.baseVal}).decode().then(() => true, () => false);
    notes += JSON.stringify({loaded, width: image.parentNode.width.baseVal.value}) + "\n";
  }
  console.log("NOTES " + btoa(notes) + " END");
})();</script>)";

}  // namespace

/// Recording, checking and exporting from the command line, read back by tools that are not ours.
class ExportCommandTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() {
    const Finished run =
        shell_.run({"run", testFile("cases/basic-zk-paused-holder.toml"), "--json", "--record",
                    "run.locklab", "--engine", "sim", "--set", QString{"title="} + title});
    QCOMPARE(run.status, 1);
    report_ = run.json();
    QCOMPARE(report_["title"], title);
  }

  void checkGivesTheReportOfTheRun() {
    const Finished check = shell_.run({"check", "run.locklab", "--json"});
    QCOMPARE(check.status, 1);
    QCOMPARE(check.json(), report_);
    QVERIFY(shell_.run({"check", "run.locklab"}).out.startsWith(title));
  }

  void theJepsenHistoryHasTheSameExclusionAndCanBeDrawn() {
    QCOMPARE(exportTo("run.edn"), 0);
    const Finished check = shell_.run({"check", "run.edn", "--json"});
    QCOMPARE(check.status, 1);
    QCOMPARE(check.json()["exclusion"], "violated");
    QVERIFY(check.json()["findings"][0]["index"].isDouble());
    QCOMPARE(shell_.run({"export", "run.edn", "jepsen.pdf"}).status, 0);
    QVERIFY(textOfPdf("jepsen.pdf").contains("The history is not linearizable"));
  }

  void theSvgIsWellFormedAndKeepsItsText() {
    QCOMPARE(exportTo("run.svg"), 0);
    const auto query = [&](const char* path) {
      return QString{execute("xmllint", {"--xpath", path, shell_.path("run.svg")}).out};
    };
    QCOMPARE(query("string(//*[local-name()='title'])").trimmed(), title);
    const QString text = query("string(/*)").remove('\n');
    for (const char* part : {"Sold 2, had 1: oversold by 1", "lease lost", "lock.session = 1s",
                             "pause worker 1, after read, for 2.5s"}) {
      QVERIFY2(text.contains(part), part);
    }
    QCOMPARE(text.count(title), 2);

    // Another renderer sees the same picture as the PNG: the red of the verdict in the same place.
    QCOMPARE(exportTo("run.png"), 0);
    const QImage ours{shell_.path("run.png")};
    const QImage theirs =
        QImage::fromData(execute("rsvg-convert", {"--width=1280", shell_.path("run.svg")}).out);
    QCOMPARE(ours.text("Title"), title);
    QVERIFY(std::abs(ours.height() - 2 * theirs.height()) <= 2);
    QCOMPARE(theirs.pixelColor(800, 55), QColor{"#fdecec"});
    QCOMPARE(ours.pixelColor(1600, 110), QColor{"#fdecec"});
  }

  void anIntervalShowsItsOwnVerdict() {
    QCOMPARE(exportTo("start.pdf", {"--from", "100ms", "--to", "0.5 s"}), 0);
    const QString text = textOfPdf("start.pdf");
    QVERIFY(text.contains(title));
    QVERIFY(text.contains("Sold 0 of 1, none lost so far"));
    QVERIFY(text.contains("from 0.100 s to 0.500 s"));
  }

  void slidesHaveAPageAStep() {
    QCOMPARE(exportTo("slides.pdf", {"--steps"}), 0);
    const QStringList pages = textOfPdf("slides.pdf").split('\f', Qt::SkipEmptyParts);
    QVERIFY(pages.size() > 12);
    QVERIFY(pages.last().contains(QString{"Step %1 of %1"}.arg(pages.size())));
    QCOMPARE(pages.filter(title).size(), pages.size());
    QCOMPARE(pages.filter("Worker 2: watch fired: w1-1-0000 deleted").size(), 1);
    for (const char* later : {"oversold", "write 0", "session expired"})
      QVERIFY2(!pages.first().contains(later) && pages.last().contains(later), later);
  }

  void aLessonIsExportedInItsOrder() {
    QCOMPARE(shell_.run({"export", "setnx", "setnx.pdf"}).status, 0);
    const QStringList pages = textOfPdf("setnx.pdf").split('\f', Qt::SkipEmptyParts);
    qsizetype last = -1;
    for (const char* part : {"No: all three are served", "read 1", "oversold by 1",
                             "runs for the losers too", "+ redis-setnx", "none lost"}) {
      const qsizetype first = pages.indexOf(pages.filter(part).value(0));
      QVERIFY2(std::exchange(last, first) < first, part);
    }
    QVERIFY(shell_.run({"export", "setnx", "setnx.png"}).err.contains(".pdf or .html"));
  }

  void aLessonsPageIsInTheChosenLanguage() {
    QCOMPARE(shell_.run({"export", "setnx", "setnx.html", "--language", "zh"}).status, 0);
    shell_.write("student.html", shell_.read("setnx.html") + student);
    const QList<QJsonObject> steps = notesFromBrowser("student.html");
    QVERIFY(steps.size() > 10);
    QCOMPARE(steps.first()["title"], "SETNX 能解决问题吗？");
    QCOMPARE(steps.first()["next"], "下一步");
    QVERIFY(steps.first()["words"].toString().contains("\n3. "));
  }

  void aBrowserStepsThroughThePage() {
    QCOMPARE(exportTo("run.html"), 0);
    shell_.write("student.html", shell_.read("run.html") + student);
    const QList<QJsonObject> steps = notesFromBrowser("student.html");
    QVERIFY(steps.size() > 12);
    const auto count = steps.size() - 1;
    QCOMPARE(steps.last()["count"], QString{"%1 / %2"}.arg(count - 1).arg(count));
    for (const QJsonObject& step : steps) {
      QCOMPARE(step["title"], title);
      QVERIFY(step["picture"].toString().contains(title));
    }
    const auto somePictureHas = [&](const char* text) {
      return std::ranges::any_of(steps, [&](const QJsonObject& step) {
        return step["picture"].toString().contains(text);
      });
    };
    QVERIFY(somePictureHas("its worker is paused") && somePictureHas("stock = 1") &&
            somePictureHas("stock = 0"));
    QVERIFY(steps.first()["words"].toString().contains("none lost so far"));
    QVERIFY(steps.last()["words"].toString().contains("oversold by 1"));
  }

  void aLongRunIsThinnedToTheStatedSteps() {
    shell_.write(
        "long.toml",
        "recipe = 'redis-token'\nstock = 200\nworkers = {count = 1, requests = 200, work = '0ms'}");
    QCOMPARE(shell_.run({"run", "long.toml", "--record", "long.locklab"}).status, 0);
    QCOMPARE(shell_.run({"export", "long.locklab", "long.pdf", "--steps"}).status, 0);
    QVERIFY(textOfPdf("long.pdf").contains("Step 300 of 300, chosen from"));
  }

  void crowdedLanesAreStoredOnceAndShownUpToEachStep() {
    shell_.write("crowd.toml",
                 "recipe = 'redis-queue'\nstock = 3000\n"
                 "workers = {count = 100, requests = 30, work = '1ms'}");
    QCOMPARE(
        shell_.run({"run", "crowd.toml", "--engine", "sim", "--record", "crowd.locklab"}).status,
        0);
    QCOMPARE(shell_.run({"export", "crowd.locklab", "crowd.html"}).status, 0);
    QCOMPARE(shell_.read("crowd.html").count("iVBORw0KGgo"), 1);
    shell_.write("student.html", shell_.read("crowd.html") + laneWatcher);
    const QList<QJsonObject> steps = notesFromBrowser("student.html");
    QCOMPARE(steps.size(), 2);
    QCOMPARE(steps[0]["loaded"], true);
    const double half = steps[0]["width"].toDouble() / steps[1]["width"].toDouble();
    QVERIFY2(half > 0.45 && half < 0.55, qPrintable(QString::number(half)));
  }

  void aRecordingOutlivesSigkill() {
    QProcess process;
    shell_.write("endless.toml",
                 "recipe = 'redis-token'\nworkers = {requests = 'unlimited', think = '10ms'}");
    shell_.start(process, {"run", "endless.toml", "--record", "killed.locklab"});
    const auto sold = [&] {
      return shell_.run({"check", "killed.locklab", "--json"}).json()["sold"].toInt();
    };
    QTRY_VERIFY_WITH_TIMEOUT(sold() > 0, 30'000);
    process.kill();
    finish(process);
    const QJsonObject report = shell_.run({"check", "killed.locklab", "--json"}).json();
    QCOMPARE(report["ended"], "cut-short");
    QCOMPARE(report["exclusion"], "unknown");
    QCOMPARE(report["stock"], "unknown");
    QCOMPARE(report["progress"], "unknown");
  }

  void aFailedExportLeavesTheOldFile() {
    const QString program = QCoreApplication::applicationDirPath() + "/locklab";
    for (const QString ending : {"svg", "png", "pdf", "html", "csv", "json"}) {
      const QString name = shell_.write("old." + ending, "precious");
      const Finished full = execute("prlimit", {"--fsize=600", program, "export",
                                                shell_.path("run.locklab"), shell_.path(name)});
      QVERIFY2(full.status == 3 && full.err.contains(name.toUtf8() + ": File too large"),
               qPrintable(ending + ": " + full.err));
      QCOMPARE(shell_.read(name), "precious");
    }
  }

  void noCommandReplacesItsInput() {
    QCOMPARE(exportTo("h.edn"), 0);
    shell_.write("s.toml", "recipe = 'redis-spin'");
    QVERIFY(QFile::link(shell_.path("h.edn"), shell_.path("soft.edn")));
    QVERIFY(QFile::link(shell_.path("s.toml"), shell_.path("soft.locklab")));
    QVERIFY(QFile::link(shell_.path("s.toml"), shell_.path("soft.csv")));
    std::filesystem::create_hard_link(shell_.path("run.locklab").toStdString(),
                                      shell_.path("hard.csv").toStdString());
    for (const QString command : {"export h.edn h.edn", "export h.edn ./soft.edn",
                                  "export soft.edn h.edn", "export run.locklab hard.csv",
                                  "run s.toml --record soft.locklab", "explore s.toml --out s.toml",
                                  "compare s.toml --recipes none,redis-token --out soft.csv"}) {
      const QString input = command.section(' ', 1, 1);
      const QByteArray before = shell_.read(input);
      const Finished refused = shell_.run(command.split(' '));
      QVERIFY2(refused.status == 2 && refused.err.contains("would replace"),
               qPrintable(command + ": " + refused.err));
      QCOMPARE(shell_.read(input), before);
    }
  }

  void aRunThatNeverBeginsLeavesTheOldRecording() {
    const QByteArray before = shell_.read("run.locklab");
    const Finished run = shell_.run({"run", shell_.write("s.toml", "recipe = 'redis-token'"),
                                     "--record", "run.locklab", "--redis",
                                     QString{"redis://127.0.0.1:%1"}.arg(locklab::findFreePort())});
    QCOMPARE(run.status, 3);
    QCOMPARE(shell_.read("run.locklab"), before);
  }

  void badRequestsAreRefused_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* arguments, const char* message) {
      QTest::newRow(arguments) << arguments << message;
    };
    row("export run.locklab out.gif", "expected a name that ends in .svg");
    row("export run.locklab out.png --steps", "--steps: expected a .pdf");
    row("export run.locklab out.png --from 3", "--from: expected a time with its unit");
    row("export run.locklab out.png --from 2s --to 1s", "must end after it begins");
    row("export run.locklab out.png --from 1min", "but the run ends at");
    row("export setnx out.pdf --to 1s", "A lesson is written whole");
    row("export absent.locklab out.png", "absent.locklab");
    row("check text.locklab", "text.locklab");
    row("run run.locklab", "expected a scenario, found a run");
    row("run s.toml --record s.toml", "expected a name that ends in .locklab");
  }
  void badRequestsAreRefused() {
    QFETCH(QString, arguments);
    QFETCH(QString, message);
    shell_.write("text.locklab", "just some words");
    const Finished refused = shell_.run(arguments.split(' '));
    QCOMPARE(refused.status, 2);
    QVERIFY2(QString{refused.err}.contains(message), refused.err);
    QVERIFY(!QFile::exists(shell_.path("out.png")));
  }

  void aPictureCanBeOfTheMessagesOrTheTree() {
    const auto textOf = [&](const QStringList& options) {
      shell_.run(QStringList{"export", "run.locklab", "view.pdf"} + options);
      return execute("pdftotext", {shell_.path("view.pdf"), "-"}).out;
    };
    QVERIFY(textOf({"--view", "messages"}).contains("create -e -s queue/w1-1- w1-1"));
    QVERIFY(textOf({"--view", "tree", "--to", "500ms"}).contains("watched by worker 2"));
    QVERIFY(textOf({"--view", "Messages", "--steps"}).contains("ls queue"));
    QVERIFY(shell_.run({"export", "run.locklab", "a.svg", "--view", "arrows"})
                .err.contains("expected timeline, messages, tree, network or waits"));
    QCOMPARE(shell_.run({"export", "run.locklab", "a.csv", "--view", "messages"}).status, 2);
  }

 private:
  int exportTo(const QString& name, const QStringList& options = {}) const {
    return shell_.run(QStringList{"export", "run.locklab", name} + options).status;
  }

  QString textOfPdf(const QString& name) const {
    return execute("pdftotext", {shell_.path(name), "-"}).out;
  }

  QList<QJsonObject> notesFromBrowser(const QString& page) const {
    QStringList arguments =
        QString{
            "--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
            "--enable-logging=stderr --disable-background-networking --disable-component-update"}
            .split(' ');
    if (geteuid() == 0) arguments << "--no-sandbox";
    QProcess browser;
    browser.start("chromium", arguments << "--user-data-dir=" + shell_.path("browser")
                                        << "file://" + shell_.path(page));
    QString log;
    const QRegularExpression notes{"NOTES (\\S+) END"};
    const bool noted = QTest::qWaitFor(
        [&] { return (log += browser.readAllStandardError()).contains(notes); }, 60'000);
    browser.terminate();
    finish(browser);
    if (!noted) qWarning("%s", qPrintable(log.right(2000)));

    QList<QJsonObject> steps;
    for (const QByteArray& line :
         QByteArray::fromBase64(notes.match(log).captured(1).toLatin1()).trimmed().split('\n')) {
      steps << Finished{.out = line}.json();
    }
    return steps;
  }

  Shell shell_;
  QJsonObject report_;
};

LOCKLAB_TEST(ExportCommandTest)
#include "export_command_test.moc"
