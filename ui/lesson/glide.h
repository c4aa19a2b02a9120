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

  /// To the next stop, of which a run has at most `mostStops`. One that is on its way arrives.
  void forward();
  void back();
  void playOrPause();
  void halt() { animation_.stop(); }

 private:
  static constexpr std::size_t mostStops = 16;

  void findBeats();
  std::size_t beatsAStop() const;
  void glideTo(std::size_t beat);

  Stage& stage_;
  /// Time 0, then the run's beats.
  std::vector<Time> beats_;
  /// Of the playhead, in nanoseconds.
  QVariantAnimation animation_;
};

}  // namespace locklab::ui
