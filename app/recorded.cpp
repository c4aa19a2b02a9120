#include "app/recorded.h"

#include <utility>

#include "core/scenario/errors.h"

namespace locklab {

void Recorded::begin(const RunHeader& header) {
  try {
    if (!path_.empty()) writer_.emplace(path_, header);
  } catch (const SystemError& error) {
    if (required_) throw;
    failure_ = error.what();
  }
  audience_.begin(header);
}

void Recorded::show(std::span<const Event> events, Time now) {
  // A run that ends before its workers have started is no reason to replace a file.
  if (!std::exchange(hasBegun_, true) && !events.empty() && events.back().kind == Kind::RunEnded)
    writer_.reset();
  try {
    if (writer_) writer_->append(events, now);
  } catch (const SystemError& error) {
    failure_ = error.what();
    writer_.reset();
  }
  audience_.show(events, now);
}

void Recorded::finish(Duration wall) {
  if (!failure_.empty()) throw SystemError(failure_);
  if (writer_) writer_->finish(wall);
}

}  // namespace locklab
