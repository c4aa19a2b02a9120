#pragma once

#include <QMenu>

#include "ui/model/session.h"

namespace locklab::ui {

class ScenarioForm;

/// "Find a bug": searches from the form's scenario, and offers to run what it finds.
class BugMenu : public QMenu {
  Q_OBJECT
 public:
  BugMenu(QWidget* page, Runner& runner, Session& session, ScenarioForm& form);

  void find(const std::vector<FaultKind>& faults);

 signals:
  void reported(const QString& problem);
  void auditWanted();
  void schedulerWanted();
  void runWanted(const locklab::Scenario& scenario, bool simulated);

 private:
  void present(const Exploration& result);

  Runner& runner_;
  ScenarioForm& form_;
};

}  // namespace locklab::ui
