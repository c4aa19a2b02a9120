#pragma once

#include <map>
#include <vector>

#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// Knows which writes the lab itself kept from the store, although their workers are in doubt:
/// by a lost request, a partition, or a pause or death before the call had left.
class WithheldWrites {
 public:
  explicit WithheldWrites(const RunHeader& header);

  /// `state` is the state after the event.
  /// `add` has no use for any other event.
  static bool concerns(const Event& event) {
    return event.kind == Kind::Answered ? writesStock(event)
                                        : event.kind != Kind::Slept && !isAboutAnItem(event.kind);
  }
  void add(const Event& event, const State& state, const Scenario& scenario);
  /// Of a write's answer, once that has been added.
  bool wasWithheld(const Event& answer) const { return writes_[indexOf(answer.worker)].isHeld; }

 private:
  /// A worker's last write.
  struct Write {
    Time calledAt{};
    Time heldUntil = Time::min();
    /// If a fault had changed it.
    std::optional<std::int32_t> latencyUs;
    /// Of the worker's last call, be that a write or not.
    Step step{};
    bool isOpen = false;
    bool isHeld = false;
    bool isLost = false;
    /// Its worker's death will be recorded at the very moment at which it stops.
    bool isDying = false;
  };

  void noteFault(const Event& event, const Scenario& scenario);
  void noteLoss(Write& write, const Event& disconnected);

  bool isSimulated_;
  std::vector<Write> writes_;
  /// Losses that wait for a worker's next call of their step, oldest first.
  std::multimap<WorkerId, Fault> losses_;
};

}  // namespace locklab
