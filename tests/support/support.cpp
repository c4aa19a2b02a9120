#include "tests/support/support.h"

#include <QDir>
#include <QTest>

#include "backends/live/live_lab.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/recorder.h"

namespace locklab::test {

QString testFile(const QString& relative) {
  return QDir{TESTS_FOLDER}.filePath(relative);
}

QByteArray contentsOf(const QString& path) {
  QFile file{path};
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray{};
}

QStringList caseNames() {
  return QDir{testFile("cases")}.entryList({"*.toml"}).replaceInStrings(".toml", "");
}

void addCaseRows() {
  QTest::addColumn<QString>("name");
  for (const QString& name : caseNames()) QTest::newRow(qPrintable(name)) << name;
}

Scenario caseScenario(const QString& name) {
  return readScenarioFile(testFile("cases/" + name + ".toml").toStdString());
}

Scenario scenarioOf(std::string_view toml) {
  return parseScenario(toml, "test.toml");
}

std::vector<Event> Played::events(Kind kind) const {
  std::vector<Event> found;
  for (std::size_t i = 0; i < record->history().size(); ++i) {
    if (record->history()[i].kind == kind) found.push_back(record->history()[i]);
  }
  return found;
}

QString Played::finding(FindingKind kind) const {
  const auto found = std::ranges::find(report.findings, kind, &Finding::kind);
  return found == report.findings.end() ? "" : QString::fromStdString(render(found->cause.text));
}

Played playLive(const Scenario& scenario) {
  static LiveLab lab;
  return Recorder{}.play(lab, scenario);
}

}  // namespace locklab::test
