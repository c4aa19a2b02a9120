#pragma once

#include <QWidget>

#include "ui/model/session.h"
#include "ui/timeline/viewport.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace locklab::ui {

class FaultBar;
class FileMenu;
class Notice;
class ScenarioForm;

/// The window's first page: a scenario, its run and the controls.
class LabPage : public QWidget {
  Q_OBJECT
 public:
  explicit LabPage(Runner& runner);
  ~LabPage() override;

  /// The scenario must be valid.
  void load(const Scenario& scenario);
  /// A scenario, a recording or a Jepsen history. A problem is shown on the page.
  void open(const QString& path);

  bool isSimulated() const;
  void setSimulated(bool simulated);

  const Stage& stage() const { return stage_; }

 signals:
  void titleChanged(const QString& title);
  // A run that was going on has been stopped before these.
  void fairnessRequested();
  void comparisonRequested(const locklab::Scenario& scenario);

 private:
  QWidget* makeToolbar();
  QWidget* makeSidebar(Runner& runner);
  void runOrStop();
  void onFormChanged();
  void onStatusChanged();
  void refreshStatus();

  Playhead playhead_;
  Stage stage_{playhead_};
  Viewport viewport_{playhead_};
  Session session_;

  ScenarioForm* form_;
  Notice* notice_;
  FaultBar* faults_;
  FileMenu* files_;
  QComboBox* engine_;
  QPushButton* export_;
  QPushButton* run_;
  QLabel* mode_;
  QLabel* status_;
  bool wasStopping_ = false;
};

}  // namespace locklab::ui
