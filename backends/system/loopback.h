#pragma once

#include <string>
#include <string_view>

#include "core/scenario/duration.h"

namespace locklab {

inline constexpr std::string_view loopback = "127.0.0.1";

/// A port that was free a moment ago.
int findFreePort();

/// Sends `question` to a loopback port, and returns all that comes back before the peer closes
/// or stays silent for `patience`.
std::string askLoopback(int port, std::string_view question, Duration patience);

/// The first bytes that the server at a Unix socket sends by itself.
std::string readGreeting(const std::string& socketPath, Duration patience);

}  // namespace locklab
