#include "ui/model/playhead.h"

#include <algorithm>

namespace locklab::ui {

Playhead::Playhead() {
  timer_.setInterval(frame);
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Playhead::advance);
}

void Playhead::restart(bool live) {
  live_ = live;
  end_ = {};
  moveTo({});
  setMotion(!live ? Motion::Still : speed_ < 1 ? Motion::Playing : Motion::Following);
}

void Playhead::extendTo(Time end) {
  end_ = end;
  if (isFollowing() || time_ > end_) moveTo(end_);
}

void Playhead::endLive(Time end) {
  extendTo(end);
  live_ = false;
  setMotion(isFollowing() ? Motion::Still : motion_);
}

void Playhead::seek(Time time) {
  pause();
  moveTo(time);
}

void Playhead::play() {
  if (!live_ && time_ == end_) moveTo({});
  setMotion(Motion::Playing);
}

void Playhead::pause() {
  setMotion(Motion::Still);
}

void Playhead::follow() {
  if (!live_) return;
  speed_ = std::max(speed_, 1.0);
  setMotion(Motion::Following);
  moveTo(end_);
}

void Playhead::setSpeed(double speed) {
  speed_ = speed;
  setMotion(isFollowing() && speed < 1 ? Motion::Playing : motion_);
}

void Playhead::setMotion(Motion motion) {
  motion_ = motion;
  if (motion != Motion::Playing) {
    timer_.stop();
  } else if (!timer_.isActive()) {
    timer_.start();
    sinceFrame_.start();
  }
  emit changed();
}

void Playhead::moveTo(Time time) {
  time_ = std::clamp(time, Time{}, end_);
  emit moved();
}

void Playhead::advance() {
  const Duration passed{sinceFrame_.nsecsElapsed()};
  sinceFrame_.start();
  moveTo(time_ + std::chrono::duration_cast<Duration>(passed * speed_));
  if (time_ < end_ || (live_ && speed_ < 1)) return;
  setMotion(live_ ? Motion::Following : Motion::Still);
}

}  // namespace locklab::ui
