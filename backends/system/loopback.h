#pragma once

#include <string>
#include <string_view>

#include "backends/system/descriptor.h"
#include "core/scenario/duration.h"

namespace locklab {

inline constexpr std::string_view loopback = "127.0.0.1";

// None of these sockets blocks, or holds small writes back.
/// Listens on a port of the system's choice. Throws SystemError.
Descriptor listenOnLoopback();
/// The next connection that a process of this user has made; those of others are closed. No
/// descriptor if there is none.
Descriptor acceptOwnUser(const Descriptor& listener);
/// No descriptor if nothing listens there.
Descriptor connectToLoopback(int port);
/// The same for the Unix socket named "socket" in a folder.
Descriptor connectInFolder(const std::string& folder);

int portOf(const Descriptor& socket);
/// A port that was free a moment ago.
int findFreePort();

/// Sends `question` to a loopback port, and returns all that comes back before the peer closes
/// or stays silent for `patience`.
std::string askLoopback(int port, std::string_view question, Duration patience);

/// The first bytes that the server at a Unix socket sends by itself.
std::string readGreeting(const std::string& socketPath, Duration patience);

}  // namespace locklab
