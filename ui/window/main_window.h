#pragma once

#include <QMainWindow>

#include "ui/model/session.h"
#include "ui/timeline/viewport.h"

class QLabel;
class QPushButton;

namespace locklab::ui {

class FaultBar;
class FileMenu;
class Notice;
class ScenarioForm;

class MainWindow : public QMainWindow {
  Q_OBJECT
 public:
  explicit MainWindow(Runner& runner);
  ~MainWindow() override;

  /// What the first screen holds: five workers at human speed, until Stop.
  static Scenario firstScenario();

  /// The scenario must be valid.
  void load(const Scenario& scenario);
  /// A scenario, a recording or a Jepsen history. A problem is shown in the window.
  void open(const QString& path);

  const Stage& stage() const { return stage_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* makeToolbar();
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
  QPushButton* export_;
  QPushButton* run_;
  QLabel* mode_;
  QLabel* status_;
  bool wasStopping_ = false;
};

}  // namespace locklab::ui
