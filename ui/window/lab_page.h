#pragma once

#include <QWidget>

#include "ui/window/workbench.h"

class QLabel;
class QMenu;
class QPushButton;

namespace locklab::ui {

class BugMenu;
class FaultBar;
class FileMenu;
class Notice;
class RunPanels;
class ScenarioForm;

/// The window's first page: a scenario, its run and the controls.
class LabPage : public QWidget {
  Q_OBJECT
 public:
  LabPage(Workbench& bench, QMenu* viewMenu);

  /// The scenario must be valid.
  void load(const Scenario& scenario);
  /// Shows what the workbench already holds.
  void resume();
  /// A scenario, a lesson, a recording or a Jepsen history. A problem is shown on the page.
  void open(const QString& path);
  /// These load the scenario first, and wait for a run that is going on to stop.
  void run(const Scenario& scenario);
  void findBugIn(const Scenario& scenario);
  void setSimulated(bool simulated) { session_.setSimulates(simulated); }

  const Stage& stage() const { return stage_; }
  Viewport& viewport() const { return bench_.viewport; }
  QList<QAction*> faultKeys() const;

 signals:
  void titleChanged(const QString& title);
  void lessonChosen(const locklab::Lesson& lesson);
  void presentingRequested();
  /// For one of the built-in puzzles, or with -1 for the scenario.
  void schedulerRequested(int puzzle);
  void editorRequested();
  void editorFileOpened(const QString& path);
  /// A run or a search has ended with an error.
  void failed(const QString& message);
  // A run that was going on has been stopped before these.
  void fairnessRequested();
  void comparisonRequested(const locklab::Scenario& scenario);

 private:
  QWidget* makeToolbar();
  QWidget* makeSidebar();
  QWidget* makeStudyButtons();
  QLayout* makeFoot(QMenu* viewMenu);
  void runOrStop();
  void audit(const Scenario& lock);
  void onFormChanged();
  void onStatusChanged();
  void refreshStatus();

  Workbench& bench_;
  Stage& stage_;
  Session& session_;
  ScenarioForm* form_;
  Notice* notice_;
  RunPanels* panels_;
  FaultBar* faults_;
  FileMenu* files_;
  BugMenu* bugs_;
  QPushButton* export_;
  QPushButton* run_;
  QLabel* mode_;
  QLabel* status_;
  bool wasStopping_ = false;
};

}  // namespace locklab::ui
