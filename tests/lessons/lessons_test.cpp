#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include "backends/sim/simulate.h"
#include "core/lesson/lesson_file.h"
#include "core/scenario/errors.h"
#include "tests/support/command.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "ui/lesson/library.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto ownLesson = R"(question = "Is it safe?"
choices = ["Yes", "No"]
answer = 2
explanation = "No."
[[scenario]]
recipe = "none"
stock = 1
expect = ["oversold > 0"]
)";

ui::Library builtInLessons(const QTemporaryDir& emptyHome) {
  qputenv("XDG_DATA_HOME", emptyHome.path().toUtf8());
  return ui::Library::read();
}

QString brokenClaims(const LessonPart& part, const Report& report) {
  std::string broken;
  for (const Claim& claim : part.claims) broken += claim.holdsIn(report) ? "" : claim.text() + '\n';
  return QString::fromStdString(broken.empty() ? broken : broken + toText(report));
}

}  // namespace

class LessonsTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() const { QCOMPARE(library_.lessons.size(), 22U); }

  void eachShowsWhatItClaims_data() {
    QTest::addColumn<int>("lesson");
    QTest::addColumn<int>("index");
    for (int lesson = 0; lesson < std::ssize(library_.lessons); ++lesson) {
      for (int part = 0; part < std::ssize(library_.lessons[lesson].parts); ++part)
        QTest::addRow("%s %d", library_.lessons[lesson].name.c_str(), part + 1) << lesson << part;
    }
  }
  void eachShowsWhatItClaims() {
    QFETCH(int, lesson);
    QFETCH(int, index);
    const LessonPart& part = library_.lessons[lesson].parts[index];
    QVERIFY(!part.claims.empty());
    for (Scenario scenario = part.scenario; scenario.seed <= 20; ++scenario.seed) {
      Recorder recorder;
      const QString broken = brokenClaims(part, simulate(scenario, recorder));
      QVERIFY2(broken.isEmpty(), qPrintable(QString{"seed %1: %2"}.arg(scenario.seed).arg(broken)));
    }
    const QString broken = brokenClaims(part, playLive(part.scenario).report);
    QVERIFY2(broken.isEmpty(), qPrintable("live: " + broken));
  }

  void eachIsInBothLanguages() {
    for (const Lesson& lesson : library_.lessons) {
      std::vector texts = lesson.choices;
      texts.insert(texts.end(), {lesson.question, lesson.setting, lesson.explanation});
      for (const LessonPart& part : lesson.parts)
        texts.insert(texts.end(), {part.title, part.shows});
      for (const LessonText& text : texts) {
        QVERIFY2(!text.texts[0].empty(), lesson.name.c_str());
        QVERIFY2(QString::fromStdString(text.texts[1]).contains(QRegularExpression{"\\p{Han}"}),
                 text.texts[0].c_str());
      }
    }
  }

  void aClaimComparesOneValueOfTheReport() {
    Report report{.oversold = 2, .workers = {{}, {}}};
    report.headline.verdicts.stock = Verdict::Violated;
    report.workers[1].grants = 3;
    for (const char* text : {"oversold == 2", "oversold>=2", "oversold <= 2", "oversold > 1.5",
                             "oversold != 3", "Stock == 'Violated'", "workers.2.grants < 4"})
      QVERIFY2(Claim(text, 2).holdsIn(report), text);
    for (const char* text : {"oversold == 1", "oversold > 2", "oversold < 2", "oversold != 2",
                             "stock == ok", "workers.1.grants > 0", "workers.1.first_grant_s < 9"})
      QVERIFY2(!Claim(text, 2).holdsIn(report), text);
  }

  void aMistakeNamesItsLine_data() {
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("error");
    const auto row = [](const QString& from, const QString& to, const char* error) {
      QTest::newRow(error) << from << to << error;
    };
    row("answer = 2", "answer = 3", "own.toml:3: answer: expected the number of a choice");
    row("answer = 2\n", "", "own.toml:1: answer: is missing");
    row("choices", "choises", "Did you mean \"choices\"?");
    row("\"Yes\", ", "", "own.toml:2: choices: expected a list of 2 to 4");
    row("question", "question.fr", "own.toml:1: fr: unknown key. Expected en or zh");
    row("Is it safe?", QString{"锁"}.repeated(31), "room for 60 letters here");
    row("[[scenario]]", "[scenario]", "own.toml:5: scenario: expected tables headed [[scenario]]");
    row("stock = 1", "stock = -1", "own.toml:7: stock: expected a whole number");
    row("stock = 1", "fix = true", "the fixes come last");
    row("stock = 1", "diff = 'acquire'", "own.toml:7: diff: only a fix can have this");
    row("stock = 1", "[[scenario]]\nrecipe = 'redlock'\nfix = true\ndiff = 'acquire'",
        "own.toml:10: diff: none has no function \"acquire\"");
    row("stock = 1", "workers.requests = 'unlimited'",
        "own.toml:7: workers.requests: a lesson's run");
    row("stock = 1", "panels = ['stock']", "own.toml:7: panels: expected one or two of");
    row("oversold", "oversould", "own.toml:8: expect: the report has no \"oversould\". Did you");
    row("oversold", "workers.6.grants", "the report has no \"workers.6.grants\"");
    row("oversold > 0", "stock > ok", "cannot be compared");
    row("oversold > 0", "oversold", "expected a key of the report, a comparison and a value");
  }
  void aMistakeNamesItsLine() {
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, error);
    try {
      parseLesson(QString{ownLesson}.replace(from, to).toStdString(), "own.toml");
      QFAIL("it was accepted");
    } catch (const InputError& refused) {
      QVERIFY2(QString{refused.what()}.contains(error), refused.what());
    }
  }

  void wrappedLinesAreJoinedWhateverTheirEnding() {
    QString text = QString{ownLesson}.replace(
        "explanation = \"No.\"",
        "explanation.en = '''\n  One\n  two.\n\n  Three.'''\nexplanation.ZH = '''\n一，\n二。'''");
    const Lesson lesson =
        parseLesson("\xef\xbb\xbf" + text.replace("\n", "\r\n").toStdString(), "07-Own.toml");
    QCOMPARE(lesson.name, "own");
    QCOMPARE(lesson.explanation.in(Language::English), "One two.\nThree.");
    QCOMPARE(lesson.explanation.in(Language::Chinese), "一，二。");
    QCOMPARE(lesson.question.in(Language::Chinese), "Is it safe?");
  }

  void theCommandLineListsAndRunsThem() {
    const Shell shell;
    QDir{}.mkpath(shell.path("data/locklab/lessons"));
    shell.write("data/locklab/lessons/我的课.toml", ownLesson);
    const QJsonArray listed =
        QJsonDocument::fromJson(shell.run({"list", "lessons", "--json"}).out).array();
    QCOMPARE(listed.size(), 23);
    QCOMPARE(listed.first()["name"], "no-lock");
    QCOMPARE(listed.last()["name"], "我的课");

    const auto run = [&](const QStringList& more) {
      return shell.run(QStringList{"run", "--engine", "sim", "--json"} + more);
    };
    QCOMPARE(run({"paused"}).json()["oversold"], 1);
    QCOMPARE(run({"Paused", "--part", "2"}).json()["fenced"], 1);
    QCOMPARE(run({"我的课", "--set", "workers.count=3"}).json()["oversold"], 2);
    QCOMPARE(run({shell.write("mine.toml", ownLesson)}).json()["oversold"], 4);
    QVERIFY(run({"paused", "--part", "3"}).err.contains("--part: expected 1 to 2"));
    QVERIFY(run({"pausd"}).err.contains("Did you mean \"paused\"?"));

    shell.write("data/locklab/lessons/herd.toml", ownLesson);
    const Finished clash = shell.run({"list", "lessons"});
    QCOMPARE(clash.status, 2);
    QCOMPARE(clash.out.count('\n'), 23);
    QVERIFY(clash.err.contains("there is already a lesson named \"herd\""));
  }

 private:
  QTemporaryDir home_;
  ui::Library library_ = builtInLessons(home_);
};

LOCKLAB_TEST(LessonsTest)
#include "lessons_test.moc"
