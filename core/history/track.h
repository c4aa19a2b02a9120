#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/scenario/duration.h"

namespace locklab {

/// A value that changes over time, with summaries that give the lowest and highest value over
/// any stretch in logarithmic time. So drawing it costs pixels, not changes.
class Track {
 public:
  struct Summary {
    std::int32_t lowest;
    std::int32_t highest;
    bool operator==(const Summary&) const = default;
  };

  /// One span, or several that were merged because each was shorter than the resolution.
  struct Piece {
    Time begin;
    Time end;
    Summary values;
    /// The value at the piece's end.
    std::int32_t last;
    std::size_t count;
  };

  explicit Track(std::int32_t initial = 0) : times_{Time{}}, values_{initial} {}

  /// Begins a span at `at`, which is never before the last. Setting the same value does nothing.
  void set(Time at, std::int32_t value);

  bool isAlwaysZero() const { return values_.size() == 1 && last() == 0; }
  std::int32_t last() const { return values_.back(); }
  /// The span that holds `time`. The last span ends at `Time::max()`.
  Piece spanAt(Time time) const { return piece(indexAt(time), indexAt(time) + 1); }
  /// Over the spans that touch `from` to `to`.
  Summary summary(Time from, Time to) const { return summarise(indexAt(from), indexAt(to) + 1); }

  /// The spans that touch `from` to `to`, in at most two pieces for each `resolution`.
  std::vector<Piece> pieces(Time from, Time to, Duration resolution) const;
  std::size_t countBetween(Time from, Time to) const {
    return to < from ? 0 : indexAt(to) - indexAt(from) + 1;
  }
  /// Divides `length` among the cells, and gives each the highest value in it, or 0 after `until`.
  /// Where there are many spans to a cell, a value may spread to a neighbour.
  void highestIn(std::span<std::int32_t> cells, Time from, Duration length, Time until) const;

 private:
  static constexpr std::size_t fanOut = 8;

  std::size_t indexAt(Time time) const;
  std::size_t firstFrom(std::size_t start, Time time) const;
  Piece piece(std::size_t first, std::size_t end) const;
  Summary summarise(std::size_t first, std::size_t end) const;
  Summary node(std::size_t level, std::size_t index) const;

  std::vector<Time> times_;
  std::vector<std::int32_t> values_;
  /// Each element of levels_[k] sums up fanOut^(k + 1) spans. Only whole groups are stored.
  std::vector<std::vector<Summary>> levels_;
};

}  // namespace locklab
