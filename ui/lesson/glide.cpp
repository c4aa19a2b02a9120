#include "ui/lesson/glide.h"

#include <span>

#include "core/history/steps.h"

namespace locklab::ui {

Glide::Glide(Stage& stage) : stage_(stage) {
  connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
    if (animation_.state() == QAbstractAnimation::Running)
      stage_.playhead().seek(Time{std::llround(value.toDouble())});
  });
  connect(&stage, &Stage::replaced, this, &Glide::halt);
}

void Glide::findBeats() {
  beats_ = beatsOf(stage_.record().history());
  beats_.insert(beats_.begin(), Time{});
}

// A long run is shown in a few long moves.
std::size_t Glide::beatsAStop() const {
  return beats_.size() <= mostStops + 1 ? 1 : beats_.size() / 4 + 1;
}

void Glide::forward() {
  if (animation_.state() == QAbstractAnimation::Running)
    return animation_.setCurrentTime(animation_.duration());
  findBeats();
  const std::size_t next =
      std::ranges::upper_bound(beats_, stage_.playhead().time()) - beats_.begin();
  glideTo((next + beatsAStop() - 1) / beatsAStop() * beatsAStop());
}

void Glide::back() {
  halt();
  findBeats();
  const std::size_t here =
      std::ranges::lower_bound(beats_, stage_.playhead().time()) - beats_.begin();
  if (here > 0) stage_.playhead().seek(beats_[(here - 1) / beatsAStop() * beatsAStop()]);
}

void Glide::playOrPause() {
  if (animation_.state() == QAbstractAnimation::Running) return halt();
  if (stage_.playhead().time() == stage_.playhead().end()) stage_.playhead().seek({});
  findBeats();
  glideTo(beats_.size());
}

void Glide::glideTo(std::size_t beat) {
  Time last = stage_.playhead().time();
  const Duration least = std::min<Duration>(600ms, Duration{10s} / beats_.size());
  Duration total{};
  std::vector<std::pair<Duration, Time>> frames{{total, last}};
  for (const Time next : std::span{beats_}.first(std::min(beat + 1, beats_.size()))) {
    if (next <= last) continue;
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
