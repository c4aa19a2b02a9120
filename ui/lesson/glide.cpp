#include "ui/lesson/glide.h"

#include <span>

#include "core/history/steps.h"
#include "ui/lesson/outline.h"

namespace locklab::ui {

Glide::Glide(Stage& stage) : stage_(stage) {
  connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
    if (animation_.state() == QAbstractAnimation::Running)
      stage_.playhead().seek(Time{std::llround(value.toDouble())});
  });
  connect(&stage, &Stage::replaced, this, &Glide::halt);
}

void Glide::forward() {
  if (animation_.state() == QAbstractAnimation::Running)
    return animation_.setCurrentTime(animation_.duration());
  const std::vector<Time> stops = stopsIn(stage_.record().history());
  const auto next = std::ranges::upper_bound(stops, stage_.playhead().time());
  if (next != stops.end()) glideTo(*next);
}

void Glide::back() {
  halt();
  const std::vector<Time> stops = stopsIn(stage_.record().history());
  const auto here = std::ranges::lower_bound(stops, stage_.playhead().time());
  if (here != stops.begin()) stage_.playhead().seek(here[-1]);
}

void Glide::playOrPause() {
  if (animation_.state() == QAbstractAnimation::Running) return halt();
  if (stage_.playhead().time() == stage_.playhead().end()) stage_.playhead().seek({});
  glideTo(Time::max());
}

void Glide::glideTo(Time goal) {
  const std::vector<Time> beats = beatsOf(stage_.record().history());
  Time last = stage_.playhead().time();
  const Duration least = std::min<Duration>(600ms, Duration{10s} / (beats.size() + 1));
  Duration total{};
  std::vector<std::pair<Duration, Time>> frames{{total, last}};
  for (const Time next : beats) {
    if (next <= last || next > goal) continue;
    total += std::clamp<Duration>(next - std::exchange(last, next), least, 1s);
    frames.emplace_back(total, next);
  }
  if (total == 0s) return;
  QVariantAnimation::KeyValues values;
  for (const auto& [real, time] : frames)
    values.append({toSeconds(real) / toSeconds(total), static_cast<double>(time.count())});
  animation_.setKeyValues(values);
  animation_.setDuration(toMilliseconds(total));
  animation_.start();
}

}  // namespace locklab::ui
