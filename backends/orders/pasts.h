#pragma once

#include <atomic>

#include "backends/orders/puppet.h"
#include "core/scenario/move.h"

namespace locklab::orders {

/// All that one worker has been told, as a node of a tree. It never changes.
struct Past {
  const Past* before = nullptr;
  const Input* input = nullptr;
  std::uint64_t digest = 0;
  std::int32_t length = 0;
  Stance stance{};
  /// An earlier past from which the worker would do just the same, if that is known.
  const Past* sameAs = nullptr;
  mutable Steps<Past> next{};
};

/// One thread's workers, each where it was last left, so that most new steps need no replay.
struct Troupe {
  struct Member {
    std::unique_ptr<Puppet> puppet;
    const Past* past = nullptr;
  };
  std::array<Member, mostMovedWorkers> members;
};

/// The pasts of all workers that a search has met. Any thread may ask.
class Pasts {
 public:
  explicit Pasts(const RunHeader& run);

  /// Connected, and not yet begun.
  const Past& beginning(WorkerId worker) const { return beginnings_.at(indexOf(worker)); }
  /// The input must outlive this. Throws InputError for a script's error.
  const Past& after(WorkerId worker, const Past& past, const Input& input, Troupe& troupe);
  std::size_t bytes() const { return bytes_; }

 private:
  const RunHeader& run_;
  std::array<Past, mostMovedWorkers> beginnings_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace locklab::orders
