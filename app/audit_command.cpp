#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/auditor.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/run/validate.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "core/study/audit.h"
#include "ui/export/safe_file.h"

namespace locklab {
namespace {

Scenario lockNamed(const std::string& name, const Options& options) {
  Scenario lock;
  assign(lock, "recipe", name, "LOCK");
  loadNamedScript(lock);
  if (lock.script) lock.script->mayUseOwnServers = options.allowsScripts;
  lock.driver = options.driver;
  validate(lock);
  if (options.simulated) checkCanBeSimulated(lock);
  return lock;
}

std::vector<AuditRow> auditAll(const std::vector<Scenario>& locks, const Options& options) {
  ProgressLine progress{"Auditing"};
  std::vector<AuditRow> rows;
  for (const auto& [index, lock] : locks | std::views::enumerate) {
    rows.append_range(runAudit(lock, options.servers, options.simulated, [&](double share) {
      progress.show((static_cast<double>(index) + share) / static_cast<double>(locks.size()));
    }));
  }
  return rows;
}

}  // namespace

ExitStatus auditLocks(const Options& options) {
  std::vector<Scenario> locks;
  for (const std::string& name : options.files) {
    for (const std::string& one : namesAScript(name) ? std::vector{name} : splitAtCommas(name))
      locks.push_back(lockNamed(one, options));
  }
  checkDriverIsUsed(options, locks);
  const QString out = QString::fromStdString(options.out);
  if (!out.isEmpty()) ui::checkWritable(out);
  const std::vector<AuditRow> rows = auditAll(locks, options);
  fmt::print("{}", options.json ? toJson(rows) + "\n" : toText(rows));
  if (!out.isEmpty())
    ui::saveStream(out, [&](std::ostream& file) {
      file << (out.endsWith(".csv", Qt::CaseInsensitive) ? toCsv(rows) : toHtml(rows));
    });
  for (std::size_t i = 0; i < rows.size() && !options.save.empty(); ++i)
    saveInFolder(options, fileNameOf(rows, i), rows[i].scenario);
  return statusOf(std::ranges::contains(rows, AuditRow::Outcome::Violated, &AuditRow::outcome),
                  false, options);
}

}  // namespace locklab
