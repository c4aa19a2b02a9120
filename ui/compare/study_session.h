#pragma once

#include "ui/compare/compared_runs.h"
#include "ui/model/session.h"

namespace locklab::ui {

/// Makes a study's runs one after another. Nothing is drawn of a run while it goes on, since the
/// drawing would compete with it for the processor.
class StudySession : public QObject {
  Q_OBJECT
 public:
  explicit StudySession(Runner& runner);

  bool isBusy() const { return runs_ != nullptr; }
  /// Throws InputError.
  void start(const Study& study);
  void cancel();
  void setSimulated(bool simulated) { simulated_ = simulated; }

 signals:
  /// `doing` names the run that has just begun.
  void progressed(int done, int total, const QString& doing);
  /// Null if it was cancelled or failed.
  void ended(const std::shared_ptr<const locklab::ui::ComparedRuns>& runs);
  void failed(const QString& message);

 private:
  void startTrial();
  void onTrialEnded();

  Playhead playhead_;
  Stage stage_{playhead_};
  Session session_;
  std::vector<Trial> trials_;
  std::size_t next_ = 0;
  std::shared_ptr<ComparedRuns> runs_;
  bool simulated_ = false;
  bool givenUp_ = false;
};

}  // namespace locklab::ui
