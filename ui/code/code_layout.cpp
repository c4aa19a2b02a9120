#include "ui/code/code_layout.h"

namespace locklab::ui {
namespace {

using Rank = Listing::Rank;

/// At the end of a line that a worker can be on.
constexpr qsizetype badgeColumns = 7;
constexpr qsizetype hangingIndent = 2;
constexpr double breakHeight = 4;

}  // namespace

CodeLayout::CodeLayout(const Listing& listing, const Occupants& occupants, qsizetype columns,
                       std::optional<double> height)
    : lines_(listing.lines()),
      occupants_(occupants),
      columns_(std::max<qsizetype>(columns, 24)),
      isOutline_(height.has_value()),
      shown_(lines_.size(), !isOutline_) {
  if (height) keepWhatFits(*height);
  place();
}

void CodeLayout::keepWhatFits(double room) {
  const auto fits = [&] {
    place();
    return height() <= room;
  };
  for (const auto& [line, workers] : occupants_) shown_[line] = true;
  for (const Rank rank : {Rank::Call, Rank::Signature, Rank::Logic, Rank::Comment, Rank::Script,
                          Rank::Sale, Rank::Brace}) {
    const std::vector<bool> before = shown_;
    for (std::size_t i = 0; i < lines_.size(); ++i) shown_[i] = shown_[i] || lines_[i].rank == rank;
    if (fits()) continue;
    if (rank != Rank::Call) {
      shown_ = before;
      // Comments would have nothing to explain, and braces nothing to close.
      if (rank <= Rank::Logic) return;
      continue;
    }
    // Calls go from the end, and the workers' own lines last of all.
    for (const bool occupied : {false, true}) {
      for (std::size_t i = lines_.size(); i-- > 0;) {
        if (shown_[i] && before[i] == occupied && !fits()) shown_[i] = false;
      }
    }
    return;
  }
}

void CodeLayout::place() {
  rows_.clear();
  bool folded = false;
  bool newFunction = false;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    newFunction = newFunction || (isOutline_ && lines_[i].beginsFunction);
    if (!shown_[i]) {
      folded = folded || lines_[i].rank < Rank::Brace;
      continue;
    }
    const bool breaks = !rows_.empty() && (folded || newFunction);
    wrap(i, height() + (breaks ? breakHeight : 0), breaks && folded);
    folded = newFunction = false;
  }
}

void CodeLayout::wrap(std::size_t index, double top, bool followsFold) {
  const Listing::Line& line = lines_[index];
  const QString& text = line.text;
  const qsizetype spare = line.rank == Rank::Call || occupants_.contains(index) ? badgeColumns : 0;
  qsizetype from = 0;
  while (from < text.size() && text[from] == ' ') ++from;
  const qsizetype indent = std::min(isOutline_ ? (from - line.margin) / 2 : from, columns_ / 4);
  for (qsizetype column = indent;; column = indent + hangingIndent, top += rowHeight) {
    const qsizetype room = columns_ - column;
    qsizetype to = text.size();
    if (to - from + spare > room) {
      const qsizetype limit = std::min(from + room, text.size() - 1);
      to = text.lastIndexOf(' ', limit);
      if (to < from + room / 3) to = std::max(to, text.lastIndexOf('(', limit - 3) + 1);
      if (to <= from) to = limit;
    }
    rows_.push_back({index, from, to, column, top, std::exchange(followsFold, false)});
    if (to == text.size()) return;
    from = text[to] == ' ' ? to + 1 : to;
  }
}

}  // namespace locklab::ui
