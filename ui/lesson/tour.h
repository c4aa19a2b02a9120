#pragma once

#include "core/lesson/lesson.h"
#include "ui/lesson/glide.h"
#include "ui/model/session.h"
#include "ui/timeline/viewport.h"

namespace locklab::ui {

/// Where a class is in a lesson, or in the lab's own run. `next` and `back` are all that a clicker
/// needs.
class Tour : public QObject {
  Q_OBJECT
 public:
  enum class Slide : std::uint8_t { Question, Run, Answer, SideBySide };

  Tour(Session& session, Stage& stage, Viewport& viewport);

  void open(Lesson lesson);
  /// Presents whatever is on the stage, with no lesson around it.
  void openShownRun();
  void close();

  void next();
  void back();
  void predict(std::size_t choice);
  void toggleVerdict();
  void playOrPause();
  /// Stops a run that is going on, or else runs the slide's scenario anew.
  void runOrStop();

  /// Null while the lab's own run is presented.
  const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
  Slide slide() const { return stops_[position_].slide; }
  /// Of a Run slide.
  const LessonPart& part() const { return lesson_ ? lesson_->parts[partIndex()] : shownRun_; }
  /// Null until that part has run.
  const Document* runOf(std::size_t part) const { return runs_[part].get(); }
  std::optional<std::size_t> prediction() const { return prediction_; }
  bool isRevealed() const { return revealed_; }
  /// The slide's run is being made, and is not to be seen yet.
  bool isWaiting() const { return waiting_; }
  /// Why the slide has no run.
  const QString& failure() const { return failure_; }
  /// What `next` will do.
  QString nextName() const;

 signals:
  void changed();
  /// `next` was asked of the last slide.
  void finished();
  void scenarioShown(const locklab::Scenario& scenario);
  /// For the lab's own scenario.
  void runWanted();

 private:
  struct Stop {
    Slide slide;
    std::size_t part = 0;
  };

  std::size_t partIndex() const { return stops_[position_].part; }
  bool showsRun() const { return slide() == Slide::Run && !waiting_ && failure_.isEmpty(); }
  bool canStep() const;
  void goTo(std::size_t position, bool atItsEnd = false);
  void startRun();
  void onStatusChanged();
  void showRun(bool atItsEnd);

  Session& session_;
  Stage& stage_;
  Viewport& viewport_;
  Glide glide_;
  std::optional<Lesson> lesson_;
  LessonPart shownRun_;
  std::vector<Stop> stops_{{Slide::Run}};
  std::size_t position_ = 0;
  std::vector<std::shared_ptr<const Document>> runs_;
  std::optional<std::size_t> prediction_;
  bool revealed_ = false;
  bool waiting_ = false;
  /// The session's run is this slide's, not one that is still stopping.
  bool started_ = false;
  QString failure_;
};

}  // namespace locklab::ui
