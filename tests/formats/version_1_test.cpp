#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include "tests/formats/samples.h"
#include "tests/support/command.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

QDir fixtures() {
  return {testFile("formats/fixtures/version-1")};
}

QStringList recordingNames() {
  return fixtures().entryList({"*.locklab"}).replaceInStrings(".locklab", "");
}

QJsonObject jsonIn(const QString& name) {
  QFile file{fixtures().filePath(name)};
  return file.open(QFile::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                    : QJsonObject{};
}

}  // namespace

/// Live recordings of release 0.2.0, each beside the report that it printed.
class Version1Test : public QObject {
  Q_OBJECT
 private slots:
  void itGivesTheReportThatItGaveThen_data() {
    QTest::addColumn<QString>("name");
    for (const QString& name : recordingNames()) QTest::newRow(qPrintable(name)) << name;
  }
  void itGivesTheReportThatItGaveThen() {
    QFETCH(QString, name);
    const Played run = openRecording(fixtures().filePath(name + ".locklab"));
    QJsonObject expected = jsonIn(name + ".json");
    QVERIFY(expected.contains("events"));

    // A sentence differs only where the old one missed the cause. Each of those is listed.
    const QJsonObject corrected = jsonIn("corrections.json")[name].toObject();
    QJsonArray findings = expected["findings"].toArray();
    for (const QString& index : corrected.keys()) {
      QJsonObject finding = findings[index.toInt()].toObject();
      finding["text"] = corrected[index];
      findings[index.toInt()] = finding;
    }
    expected["findings"] = findings;
    QCOMPARE(
        keysThatChanged(expected, QJsonDocument::fromJson(toJson(run.report).c_str()).object()),
        QStringList{});
  }

  void clojureReadsTheirEdn() {
    const Shell shell;
    QStringList arguments{"-cp",
                          "/usr/share/java/clojure.jar:/usr/share/java/spec.alpha.jar:/usr/share/"
                          "java/core.specs.alpha.jar",
                          "clojure.main", testFile("formats/read_history.clj")};
    QString expected;
    for (const QString& name : recordingNames()) {
      const Played run = openRecording(fixtures().filePath(name + ".locklab"));
      arguments << shell.path(shell.write(name + ".edn", exported(writeEdn, *run.record).c_str()));
      const std::int64_t holds = run.state().grants;
      expected +=
          QString{"%1 %2\n"}.arg(holds).arg(holds - std::ssize(run.state().locks[0].holders));
    }
    QCOMPARE(expected.count('\n'), 40);
    QCOMPARE(QString{execute("java", arguments).out}, expected);
  }
};

LOCKLAB_TEST(Version1Test)
#include "version_1_test.moc"
