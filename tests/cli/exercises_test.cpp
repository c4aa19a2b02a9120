#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

QMap<QString, QJsonObject> objectsBy(const char* key, const Finished& run) {
  QMap<QString, QJsonObject> objects;
  for (const auto& each : QJsonDocument::fromJson(run.out).array())
    objects[each.toObject()[key].toString().section('/', -1)] = each.toObject();
  return objects;
}

QByteArray answer(const QString& name) {
  return contentsOf(testFile("exercises/" + name));
}

QStringList answeredExercises() {
  return QDir{testFile("exercises")}.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

}  // namespace

class ExercisesTest : public QObject {
  Q_OBJECT
 private slots:
  void eachHasAnswersToTry() {
    QCOMPARE(objectsBy("name", Shell{}.run({"list", "exercises", "--json"})).keys(),
             answeredExercises());
  }

  /// A wrong answer's first line is a comment with the reason that it must be given.
  void onlyTheModelAnswerPasses_data() {
    QTest::addColumn<QString>("name");
    for (const QString& name : answeredExercises()) QTest::newRow(qPrintable(name)) << name;
  }
  void onlyTheModelAnswerPasses() {
    QFETCH(QString, name);
    const Shell shell;
    const QJsonObject exercise =
        objectsBy("name", shell.run({"list", "exercises", "--json"}))[name];
    const QString ending = '.' + exercise["ending"].toString();
    const QString starter =
        shell.write("starter" + ending, exercise["starter"].toString().toUtf8());
    const Finished run =
        shell.run({"mark", name, starter, testFile("exercises/" + name), "--json"});
    QCOMPARE(run.status, 1);
    QMap<QString, QJsonObject> marks = objectsBy("file", run);
    QCOMPARE(marks.take(starter)["passed"], false);
    const QJsonObject model = marks.take("model" + ending);
    QVERIFY2(model["passed"].toBool(), qPrintable(model["reason"].toString()));
    QVERIFY(marks.size() >= 2);
    for (const QString& file : marks.keys()) {
      const QString wanted =
          QString{answer(name + '/' + file)}.section('\n', 0, 0).section("fails: ", 1);
      const QString reason = marks[file]["reason"].toString();
      QCOMPARE(marks[file]["passed"], false);
      QVERIFY2(!wanted.isEmpty() && reason.contains(QRegularExpression{wanted}),
               qPrintable(file + ": " + reason));
    }
  }

  void aBadFileStopsNoOtherAndItsNameStaysText() {
    const Shell shell;
    const Finished run =
        shell.run({"mark", "own-key", shell.write("=1+1.lua", "while true do end"), "missing.lua",
                   shell.write("binary.lua", QByteArray{"\xFF\0\1", 3}),
                   shell.write("late.lua", answer("own-key/get-then-del.lua")),
                   shell.write("right.lua", answer("own-key/model.lua")), "--out", "marks.csv",
                   "--save", "runs"});
    QCOMPARE(run.status, 1);
    const QByteArray table = shell.read("marks.csv");
    QVERIFY2(table.contains("\n'=1+1.lua,false,") && table.contains("\nright.lua,true,"), table);
    QCOMPARE(table.count(",false,"), 4);
    const QString saved = QDir{shell.path("runs")}.entryList({"*late.toml"}).value(0);
    QCOMPARE(shell.run({"run", "runs/" + saved, "--engine", "sim"}).status, 1);
    QCOMPARE(shell.run({"mark", "own-key", "right.lua"}).status, 0);
  }

  void aTeachersOwnExerciseMarksAndGivesTheLineOfItsMistake() {
    const Shell shell;
    const QByteArray exercise = R"(title = "Mine"
task = "Sell it twice."
ending = "toml"
may_set = ["workers.count"]
starter = "recipe = 'none'\nstock = 1\nworkers.count = 1"
[[check]]
goal = "It must be sold twice."
)";
    shell.write("mine.toml", exercise + "expect = ['oversold > 0']");
    shell.write("right.toml", "recipe = 'none'\nstock = 1\nworkers.count = 2");
    shell.write("cheat.toml", "recipe = 'none'\nstock = 2\nworkers.count = 5");
    const auto marks =
        objectsBy("file", shell.run({"mark", "mine.toml", "right.toml", "cheat.toml", "--json"}));
    QCOMPARE(marks["right.toml"]["passed"], true);
    QVERIFY(marks["cheat.toml"]["reason"].toString().contains("stock"));

    shell.write("mine.toml", exercise + "expect = ['oversolt > 0']");
    const Finished refused = shell.run({"mark", "mine.toml", "right.toml"});
    QCOMPARE(refused.status, 2);
    QVERIFY2(refused.err.contains("mine.toml:8"), refused.err);
  }
};

LOCKLAB_TEST(ExercisesTest)
#include "exercises_test.moc"
