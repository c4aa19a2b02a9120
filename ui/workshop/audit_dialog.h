#pragma once

#include <QDialog>

#include "core/study/audit.h"
#include "ui/model/runner.h"

namespace locklab::ui {

/// An audit's table. Each row opens as a run.
class AuditDialog : public QDialog {
  Q_OBJECT

 public:
  AuditDialog(QWidget* page, std::vector<AuditRow> rows);

 signals:
  void runWanted(const locklab::Scenario& scenario);

 private:
  void save(const QString& ending);

  std::vector<AuditRow> rows_;
};

/// Audits the scenario's lock, with progress shown, and opens the table. Returns what went wrong,
/// if anything did.
QString showAudit(QWidget* page, const Scenario& lock, Runner& runner, bool simulated,
                  const std::function<void(const Scenario&)>& run);

}  // namespace locklab::ui
