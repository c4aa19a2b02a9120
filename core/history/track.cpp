#include "core/history/track.h"

#include <algorithm>
#include <bit>
#include <span>

#include "core/history/growth.h"

namespace locklab {
namespace {

Track::Summary merged(Track::Summary a, Track::Summary b) {
  return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

}  // namespace

void Track::set(Time at, std::int32_t value) {
  if (value == last()) return;
  pushTightly(times_, at);
  pushTightly(values_, value);

  std::size_t count = values_.size();
  for (std::size_t level = 0; count % fanOut == 0; ++level, count /= fanOut) {
    Summary group = node(level, count - 1);
    for (std::size_t i = count - fanOut; i < count; ++i) group = merged(group, node(level, i));
    if (level == levels_.size()) levels_.emplace_back();
    levels_[level].push_back(group);
  }
}

Track::Summary Track::node(std::size_t level, std::size_t index) const {
  return level == 0 ? Summary{values_[index], values_[index]} : levels_[level - 1][index];
}

Track::Summary Track::summarise(std::size_t first, std::size_t end) const {
  Summary total = node(0, first);
  for (std::size_t level = 0; first < end; ++level, first /= fanOut, end /= fanOut) {
    while (first < end && first % fanOut != 0) total = merged(total, node(level, first++));
    while (first < end && end % fanOut != 0) total = merged(total, node(level, --end));
  }
  return total;
}

std::size_t Track::indexAt(Time time) const {
  return std::upper_bound(times_.begin() + 1, times_.end(), time) - times_.begin() - 1;
}

// Gallops, since the answer is nearly always close to `start`.
std::size_t Track::firstFrom(std::size_t start, Time time) const {
  std::size_t stride = 1;
  for (; start + stride < times_.size() && times_[start + stride] < time; stride *= 2)
    start += stride;
  const auto range = std::span{times_}.subspan(start, std::min(stride, times_.size() - start));
  return start + (std::ranges::lower_bound(range, time) - range.begin());
}

Track::Piece Track::piece(std::size_t first, std::size_t end) const {
  return {times_[first], end < times_.size() ? times_[end] : Time::max(), summarise(first, end),
          values_[end - 1], end - first};
}

std::vector<Track::Piece> Track::pieces(Time from, Time to, Duration resolution) const {
  std::vector<Piece> result;
  resolution = std::max(resolution, Duration{1});
  for (std::size_t first = from <= Time{} ? 0 : indexAt(from - 1ns);
       first < times_.size() && times_[first] <= to;) {
    // Cells are fixed to time 0, so that merged pieces do not shimmer while the view pans.
    const Time cellEnd = (times_[first] / resolution + 1) * resolution;
    // The last span that begins in the cell reaches beyond it, so it is a piece of its own.
    const std::size_t end = std::max(first + 1, firstFrom(first, std::min(cellEnd, to + 1ns)) - 1);
    result.push_back(piece(first, end));
    first = end;
  }
  return result;
}

void Track::highestIn(std::span<std::int32_t> cells, Time from, Duration length, Time until) const {
  std::ranges::fill(cells, 0);
  const Time to = std::min(from + length, until);
  if (to < from) return;
  const double cellsANanosecond =
      static_cast<double>(cells.size()) / static_cast<double>(length.count());
  const auto cellOf = [&](Time time) {
    const auto cell =
        static_cast<std::int64_t>(static_cast<double>((time - from).count()) * cellsANanosecond);
    return std::min(cell, std::ssize(cells) - 1);
  };
  const std::size_t end = indexAt(to) + 1;
  std::int64_t cell = 0;
  for (std::size_t index = indexAt(from); index < end;) {
    // The largest whole group that ends in this cell or the next stands for its spans.
    std::size_t level = 0;
    std::size_t size = 1;
    while ((index & (size * fanOut - 1)) == 0 && index + size * fanOut < end &&
           cellOf(times_[index + size * fanOut]) <= cell + 1) {
      ++level;
      size *= fanOut;
    }
    const std::int32_t highest = node(level, index >> std::countr_zero(size)).highest;
    index += size;
    const std::int64_t last = cellOf(index < end ? times_[index] : to);
    cells[cell] = std::max(cells[cell], highest);
    // A fixed few, even past `last`, cost less than a loop whose length cannot be predicted.
    constexpr std::int64_t few = 8;
    if (last - cell <= few && cell + few < std::ssize(cells)) {
      std::fill_n(&cells[cell + 1], few, highest);
      cell = last;
    }
    while (cell < last) cells[++cell] = highest;
  }
  std::ranges::fill(cells.subspan(cell + 1), 0);
}

}  // namespace locklab
