#pragma once

#include <QWidget>

#include "core/study/study.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QPushButton;
class QSlider;

namespace locklab::ui {

/// One row that says what to compare: recipes, rounds, a sweep, and one worker's latency.
class StudyForm : public QWidget {
  Q_OBJECT
 public:
  StudyForm();

  void load(const Scenario& scenario, const std::vector<std::string>& recipes);
  /// Throws InputError.
  Study study() const;

 signals:
  /// The slider has been let go at a new value, or Enter was pressed.
  void submitted();

 private:
  std::vector<std::string> recipes() const;
  WorkerId worker() const;
  void showRecipes();
  void showLatency();
  void setLatency(int milliseconds);

  Scenario scenario_;
  QPushButton* recipesButton_;
  QMenu* recipes_;
  QComboBox* rounds_;
  QComboBox* sweepKey_;
  QLineEdit* sweepValues_;
  QComboBox* worker_;
  QSlider* latency_;
  QLabel* latencyText_;
};

}  // namespace locklab::ui
