#pragma once

#include <QString>
#include <QStringList>

#include <memory>

#include "core/analysis/report.h"
#include "core/analysis/run_record.h"

namespace locklab::test {

inline constexpr std::array soundRecipes{"redis-token",   "redis-watchdog",  "redis-queue",
                                         "redlock",       "zk-unordered",    "zk-ordered",
                                         "zk-handoff",    "mysql-table",     "redis-read-write",
                                         "zk-read-write", "redis-semaphore", "zk-semaphore"};

/// A path under tests/ in the source tree.
QString testFile(const QString& relative);
/// Empty if it cannot be read.
QByteArray contentsOf(const QString& path);
/// The names of the scenarios in tests/cases, without their ending.
QStringList caseNames();
/// A row for each of them, with the column "name".
void addCaseRows();
Scenario caseScenario(const QString& name);
Scenario scenarioOf(std::string_view toml);

struct Played {
  std::unique_ptr<RunRecord> record;
  Report report;

  const State& state() const { return record->history().latest(); }
  std::vector<Event> events(Kind kind) const;
  /// The English text of the first finding of this kind; empty if there is none.
  QString finding(FindingKind kind) const;
};

/// Plays the scenario on private servers, which are kept until the test program ends.
Played playLive(const Scenario& scenario);

}  // namespace locklab::test
