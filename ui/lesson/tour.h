#pragma once

#include "core/lesson/lesson.h"
#include "ui/lesson/glide.h"
#include "ui/lesson/outline.h"
#include "ui/model/session.h"
#include "ui/timeline/viewport.h"

namespace locklab::ui {

/// Where a class is in a lesson, or in the lab's own run. `next` and `back` are all that a clicker
/// needs.
class Tour : public QObject {
  Q_OBJECT
 public:
  using Slide = SlideKind;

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
  /// To a slide of the lesson's outline, or to a moment of the slide's run.
  void jumpTo(std::size_t position) { goTo(position); }
  void jumpTo(Time time);
  /// Leaves a fork for the lesson's own run, at the same moment.
  void returnToOwnRun();
  void toggleBlank();
  /// Gives the whole slide to each of its pictures in turn, and then to all again.
  void enlargeNext();

  /// Null while the lab's own run is presented.
  const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
  Slide slide() const { return stops_[position_].slide; }
  /// Of a Run or a Diff.
  const LessonPart& part() const { return lesson_ ? lesson_->parts[partIndex()] : shownRun_; }
  /// Null until that part has run.
  const Document* runOf(std::size_t part) const { return runs_[part].get(); }
  std::span<const std::shared_ptr<const Document>> runs() const { return runs_; }
  const std::vector<Stop>& stops() const { return stops_; }
  bool isBlank() const { return isBlank_; }
  /// A fault has led away from the lesson's own run.
  bool isForked() const;
  /// The slide's panels, or only the one that is enlarged.
  std::vector<Panel> panels() const;
  std::optional<std::size_t> prediction() const { return prediction_; }
  bool showsRun() const { return slide() == Slide::Run && !waiting_ && failure_.isEmpty(); }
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
  std::size_t partIndex() const { return stops_[position_].part; }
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
  std::optional<Panel> enlarged_;
  bool isBlank_ = false;
  bool revealed_ = false;
  bool waiting_ = false;
  /// The session's run is this slide's, not one that is still stopping.
  bool started_ = false;
  QString failure_;
};

}  // namespace locklab::ui
