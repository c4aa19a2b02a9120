#include "core/scenario/move.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/words.h"

namespace locklab {

std::string toText(const Move& move) {
  if (move.type == Move::Type::Wait) return "wait " + toText(move.time);
  const std::string_view what = move.type != Move::Type::Go ? nameOf(move.type)
                                : move.step                 ? nameOf(*move.step)
                                                            : "";
  return fmt::format("w{}{}{}", number(move.worker), what.empty() ? "" : " ", what);
}

std::optional<Move> parseMove(std::string_view text) {
  const std::string line = folded(text);
  const std::string_view first = std::string_view{line}.substr(0, line.find(' '));
  const std::string_view what = trimmed(std::string_view{line}.substr(first.size()));
  if (first == "wait") {
    const std::optional<Duration> time = parseDuration(what);
    return time ? std::optional{Move{.type = Move::Type::Wait, .time = *time}} : std::nullopt;
  }
  const auto worker = first.starts_with('w') ? parseInteger(first.substr(1)) : std::nullopt;
  if (!worker || *worker < 1 || *worker > mostMovedWorkers) return {};
  Move move{.worker = static_cast<WorkerId>(*worker)};
  if (const auto* step = std::ranges::find(stepNames, what); step != stepNames.end()) {
    move.step = static_cast<Step>(step - stepNames.begin());
  } else if (const auto* type = std::ranges::find(moveNames, what); type != moveNames.end()) {
    move.type = static_cast<Move::Type>(type - moveNames.begin());
  } else {
    return {};
  }
  return move;
}

}  // namespace locklab
