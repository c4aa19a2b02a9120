#pragma once

#include <array>
#include <span>
#include <vector>

#include "backends/feeds/feed.h"

namespace locklab {

/// Puts the servers' changes among the workers' events. A feed has an order but no exact times, so
/// each change goes as early as it can have been: after its call was made, and after the change
/// before it. It then precedes all that follows from it, such as a grant.
class Interleaver {
 public:
  explicit Interleaver(std::size_t workers) : calls_(workers) {}

  /// In order of time. Give it the events up to some time after a change was read, then the change.
  void add(std::span<const Event> events);
  void add(std::span<const FedChange> changes);
  /// Appends all up to `until`.
  void take(Time until, std::vector<Event>& events);

 private:
  /// A call that may yet turn up in a feed.
  struct Candidate {
    std::int32_t number;
    Server server;
    Time calledAt;
    bool wasRefused = false;
  };

  Time calledAt(const FedChange& change);

  std::vector<std::vector<Candidate>> calls_;
  std::vector<Event> events_;
  std::vector<Event> changes_;
  std::array<Time, serverNames.size()> lastChangeAt_{};
  Time takenUntil_{};
};

}  // namespace locklab
