#include "ui/code/code_layout.h"

namespace locklab::ui {
namespace {

/// At the end of a line that a worker can be on.
constexpr qsizetype badgeColumns = 6;
constexpr qsizetype hangingIndent = 2;
constexpr double breakHeight = 5;

/// Where a row ends, up to `limit`: at a space in the fewest brackets, so that a call stays whole,
/// or else after a bracket or before a dot.
qsizetype breakIn(const QString& text, qsizetype from, qsizetype limit) {
  constexpr int costOfNoSpace = 100;
  qsizetype best = limit;
  int leastCost = std::numeric_limits<int>::max();
  int depth = 0;
  for (qsizetype at = from + 1; at <= limit; ++at) {
    const QChar last = text[at - 1];
    depth += static_cast<int>(QStringView{u"({"}.count(last) - QStringView{u")}"}.count(last));
    const QStringView before = QStringView{text}.first(at);
    const bool isASpace =
        text[at] == ' ' && !before.endsWith(u"co_await") && !before.endsWith(u"co_return");
    const bool isAJoint = text[at] == '.' || (last == '(' && text[at] != ')');
    const int cost = depth + (isASpace ? 0 : costOfNoSpace);
    if (!(isASpace || isAJoint) || at < from + 6 || cost > leastCost) continue;
    best = at;
    leastCost = cost;
  }
  return best;
}

}  // namespace

CodeLayout::CodeLayout(const Listing& listing, const Occupants& occupants, qsizetype columns,
                       double height, Extent extent)
    : listing_(listing),
      lines_(listing.lines()),
      occupants_(occupants),
      columns_(std::max<qsizetype>(columns, 24)),
      isOutline_(extent != Extent::Source),
      shown_(lines_.size(), !isOutline_) {
  if (isOutline_) keepWhatFits(height, extent == Extent::CodeAndComments);
  place();
}

void CodeLayout::show(const Listing::Function& function, bool isShown, bool withComments) {
  for (std::size_t i = function.begin; i < function.end; ++i)
    shown_[i] = isShown && (withComments || !lines_[i].isComment);
  place();
}

void CodeLayout::keepWhatFits(double room, bool withComments) {
  const auto occupiedLineOf = [this](const Listing::Function& function) {
    const auto first = occupants_.lower_bound(function.begin);
    return first != occupants_.end() && function.has(first->first) ? std::optional{first->first}
                                                                   : std::nullopt;
  };
  std::vector<Listing::Function> functions = listing_.functions();
  std::ranges::stable_partition(functions, [&](const Listing::Function& function) {
    return occupiedLineOf(function).has_value();
  });
  std::vector<Listing::Function> kept;
  for (const Listing::Function& function : functions) {
    show(function, true);
    if (height() <= room) {
      kept.push_back(function);
    } else if (kept.empty()) {
      cutsAFunction_ = true;
      return keepAround(occupiedLineOf(function).value_or(function.begin), function, room);
    } else {
      show(function, false);
    }
  }
  for (const Listing::Function& function : kept) {
    show(function, true, withComments);
    if (height() > room) show(function, true);
  }
}

void CodeLayout::keepAround(std::size_t line, const Listing::Function& function, double room) {
  for (std::size_t begin = function.begin, end = function.end; height() > room && begin < end;
       place())
    shown_[end - 1 - line >= line - begin && end - 1 > line ? --end : begin++] = false;
}

void CodeLayout::place() {
  rows_.clear();
  const std::vector<Listing::Function> all{{0, lines_.size()}};
  for (const Listing::Function& function : isOutline_ ? listing_.functions() : all) {
    double gap = rows_.empty() ? 0 : breakHeight;
    for (std::size_t i = function.begin; i < function.end; ++i) {
      if (shown_[i]) wrap(i, height() + std::exchange(gap, 0));
    }
  }
}

void CodeLayout::wrap(std::size_t index, double top) {
  const Listing::Line& line = lines_[index];
  const QString& text = line.text;
  const qsizetype spare =
      text.contains("co_await") || occupants_.contains(index) ? badgeColumns : 0;
  qsizetype from = 0;
  while (from < text.size() && text[from] == ' ') ++from;
  const qsizetype indent = std::min(isOutline_ ? (from - line.margin) / 2 : from, columns_ / 4);
  for (qsizetype column = indent;; column = indent + hangingIndent, top += rowHeight) {
    const qsizetype room = columns_ - column;
    qsizetype to = text.size();
    if (to - from + spare > room) to = breakIn(text, from, std::min(from + room, text.size() - 1));
    rows_.push_back({index, from, to, column, top});
    if (to == text.size()) return;
    from = text[to] == ' ' ? to + 1 : to;
  }
}

}  // namespace locklab::ui
