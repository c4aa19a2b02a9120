#pragma once

#include <QWidget>

#include "ui/scheduler/game.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace locklab::ui {

class Notice;
class WorkerCard;

/// The page on which the user is the scheduler.
class SchedulerPage : public QWidget {
  Q_OBJECT

 public:
  /// Unless a puzzle is chosen, the game is of `labsScenario`, as that stands at the time.
  SchedulerPage(Game& game, const Scenario& labsScenario);

  /// By its place among the built-in ones; or with -1, the lab's scenario.
  void open(int puzzle);

 signals:
  void left();
  void liveRunWanted(const locklab::Scenario& scenario);

 private:
  QWidget* makeToolbar();
  QWidget* makeSide();
  QLayout* makeViews();
  void addMoveKeys();
  /// Shows what goes wrong on the page.
  void attempt(const std::function<void()>& action);
  void makeMove(Move::Type type, WorkerId worker);
  void choose(WorkerId worker);
  void hint();
  void refresh();

  Game& game_;
  const Scenario& labsScenario_;
  Notice* notice_;
  QComboBox* puzzles_;
  QLabel* task_;
  QLabel* advice_;
  QLabel* tally_;
  QPushButton* undo_;
  QPushButton* hint_;
  QPushButton* wait_;
  QPushButton* letRun_;
  QList<WorkerCard*> cards_;
  WorkerId chosen_ = workerAt(0);
};

}  // namespace locklab::ui
