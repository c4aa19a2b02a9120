#pragma once

#include "core/scenario/scenario.h"

namespace locklab {

inline constexpr std::int32_t mostMovedWorkers = 8;
inline constexpr std::size_t mostMoves = 5'000;

/// By Move::Type, as far as those have a worker.
inline constexpr std::array<std::string_view, 7> moveNames{
    "", "lose-request", "lose-reply", "kill", "expire", "disconnect", "give-up"};

constexpr std::string_view nameOf(Move::Type type) {
  return moveNames.at(static_cast<std::size_t>(type));
}

/// The fault that carries the move out, if one does.
constexpr std::optional<FaultKind> faultOf(Move::Type type) {
  switch (type) {
    case Move::Type::LoseRequest: return FaultKind::LoseRequest;
    case Move::Type::LoseReply: return FaultKind::LoseReply;
    case Move::Type::Kill: return FaultKind::Kill;
    case Move::Type::Expire: return FaultKind::Expire;
    case Move::Type::Disconnect: return FaultKind::Disconnect;
    default: return {};
  }
}

/// A pause that is shorter than the lease is only one more order, and a longer one ends the lease.
constexpr std::optional<Move::Type> moveOf(FaultKind kind) {
  for (std::size_t i = 0; i < moveNames.size(); ++i) {
    const auto type = static_cast<Move::Type>(i);
    if (faultOf(type) == (kind == FaultKind::Pause ? FaultKind::Expire : kind)) return type;
  }
  return {};
}

/// Whether it lets the worker go on from the call at which it stands.
constexpr bool makesTheCall(Move::Type type) {
  return type <= Move::Type::LoseReply;
}

/// "w2 acquire", "w1 lose-reply" or "wait 2s".
std::string toText(const Move& move);
std::optional<Move> parseMove(std::string_view text);

}  // namespace locklab
