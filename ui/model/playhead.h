#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "core/scenario/duration.h"

namespace locklab::ui {

/// The one moment that all views show. It stands still, plays at some speed, or follows a live run.
class Playhead : public QObject {
  Q_OBJECT
 public:
  static constexpr std::chrono::milliseconds frame{16};

  Playhead();

  Time time() const { return time_; }
  /// The latest moment that is known.
  Time end() const { return end_; }
  bool isLive() const { return live_; }
  bool isFollowing() const { return motion_ == Motion::Following; }
  bool isMoving() const { return motion_ != Motion::Still; }
  double speed() const { return speed_; }

  /// Goes back to time 0 for a new run.
  void restart(bool live);
  void extendTo(Time end);
  void endLive(Time end);

  /// Moves there and stands still.
  void seek(Time time);
  void play();
  void pause();
  void follow();
  void setSpeed(double speed);

 signals:
  void moved();
  /// Anything but the time has changed.
  void changed();

 private:
  enum class Motion : std::uint8_t { Still, Playing, Following };

  void setMotion(Motion motion);
  void moveTo(Time time);
  void advance();

  Time time_{};
  Time end_{};
  bool live_ = false;
  Motion motion_ = Motion::Still;
  double speed_ = 1;
  QTimer timer_;
  QElapsedTimer sinceFrame_;
};

}  // namespace locklab::ui
