#include "ui/model/stage.h"

namespace locklab::ui {
namespace {

// In real time, so that it looks the same at any speed.
constexpr Duration afterglow = 900ms;

}  // namespace

Stage::Stage(Playhead& playhead)
    : playhead_(playhead),
      record_(std::make_shared<Document>(RunHeader{})),
      cursor_(record_->history()) {
  connect(&playhead, &Playhead::moved, this, &Stage::changed);
}

void Stage::show(std::shared_ptr<const Document> record) {
  record_ = std::move(record);
  cursor_ = Cursor{record_->history()};
  emit replaced();
  emit changed();
}

Scene Stage::scene() const {
  const History& history = record_->history();
  const Time end = history.latest().ending ? history.end() : playhead_.end();
  const Time at = std::min(playhead_.time(), end);
  return {*record_, cursor_.moveTo(at), at, end,
          std::chrono::duration_cast<Duration>(afterglow * playhead_.speed())};
}

}  // namespace locklab::ui
