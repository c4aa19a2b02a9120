#pragma once

#include <QVariantAnimation>

#include "ui/model/stage.h"

namespace locklab::ui {

/// Moves the playhead through a finished run at a pace that a class can follow: a burst of events
/// is slowed down, and an idle stretch takes at most a second.
class Glide : public QObject {
  Q_OBJECT
 public:
  explicit Glide(Stage& stage);

  /// To the run's next stop. One that is on its way arrives.
  void forward();
  void back();
  void playOrPause();
  void halt() { animation_.stop(); }

 private:
  void glideTo(Time goal);

  Stage& stage_;
  /// Of the playhead, in nanoseconds.
  QVariantAnimation animation_;
};

}  // namespace locklab::ui
