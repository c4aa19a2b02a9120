#pragma once

#include <QWidget>

#include "ui/compare/study_session.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedLayout;

namespace locklab::ui {

class CompareShow;
class CompareView;
class Notice;
class StudyForm;

/// The window's page for comparing recipes.
class ComparePage : public QWidget {
  Q_OBJECT
 public:
  explicit ComparePage(Runner& runner);
  ~ComparePage() override;

  void setSimulated(bool simulated) { session_.setSimulated(simulated); }
  /// Compares the two ZooKeeper locks with one far worker, at once.
  void compareOrderedAndUnordered();
  /// Offers to compare recipes on this scenario, which is made to end if it is endless.
  void prepare(Scenario scenario);
  /// Cancels what is running, then emits `left`.
  void leave();

 signals:
  void left();
  void presentingChanged(bool presenting);

 private:
  QWidget* makeToolbar();
  QPushButton* makeExportButton();
  void start();
  void present();
  void stopPresenting();
  void onProgress(int done, int total, const QString& doing);
  void onEnded(const std::shared_ptr<const ComparedRuns>& runs);
  void showRuns(std::shared_ptr<const ComparedRuns> runs);
  void showPoint();
  std::size_t point() const;

  Playhead playhead_;
  StudySession session_;
  std::shared_ptr<const ComparedRuns> runs_;
  bool leaving_ = false;
  bool again_ = false;

  StudyForm* form_;
  QPushButton* start_;
  QComboBox* point_;
  QPushButton* export_;
  QPushButton* present_;
  /// All but the slides.
  QWidget* desk_;
  CompareShow* show_ = nullptr;
  Notice* notice_;
  QLabel* placeholder_;
  QStackedLayout* stack_;
  CompareView* view_ = nullptr;
  QLabel* status_;
  QProgressBar* progress_;
};

}  // namespace locklab::ui
