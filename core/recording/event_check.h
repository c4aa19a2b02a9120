#pragma once

#include <vector>

#include "core/history/open_calls.h"
#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab::recording {

/// Stands between a file and the code that trusts events: it indexes by their workers and
/// enumerators, and counts on their order.
class EventCheck {
 public:
  explicit EventCheck(const RunHeader& header);

  /// Throws Damage unless `event` is well formed and can come next.
  void admit(const Event& event);

  std::optional<Ending> ending() const { return state_.ending; }
  /// The events that close a history that is whole up to `until` and then breaks off.
  std::vector<Event> cutShortAt(Time until) const;

 private:
  const char* flawInOrder(const Event& event) const;

  State state_;
  Time last_{};
  Time surveyedAt_ = Time::min();
  std::int64_t count_ = 0;
  std::size_t locks_;
  std::size_t takes_;
  std::size_t items_ = 0;
  OpenCalls openCalls_;
};

}  // namespace locklab::recording
