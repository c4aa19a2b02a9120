#include "backends/system/loopback.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>

#include "backends/system/descriptor.h"

namespace locklab {
namespace {

sockaddr_in addressOf(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(static_cast<std::uint16_t>(port)),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/// Empty if the peer has closed or stays silent.
std::string receiveSome(const Descriptor& peer, Duration patience) {
  std::array<char, 4096> buffer{};
  pollfd ready{peer.number(), POLLIN, 0};
  const ssize_t size = poll(&ready, 1, toMilliseconds(patience)) > 0
                           ? recv(peer.number(), buffer.data(), buffer.size(), 0)
                           : 0;
  return {buffer.data(), static_cast<std::size_t>(size < 0 ? 0 : size)};
}

}  // namespace

int findFreePort() {
  const Descriptor probe{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_in address = addressOf(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.number(), generic, size) != 0 ||
      getsockname(probe.number(), generic, &size) != 0) {
    failSystemCall("find a free port on loopback");
  }
  return ntohs(address.sin_port);
}

std::string askLoopback(int port, std::string_view question, Duration patience) {
  const Descriptor peer{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const sockaddr_in address = addressOf(port);
  if (connect(peer.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      send(peer.number(), question.data(), question.size(), MSG_NOSIGNAL) < 0) {
    return {};
  }
  std::string answer;
  for (std::string more; !(more = receiveSome(peer, patience)).empty();) answer += more;
  return answer;
}

std::string readGreeting(const std::string& socketPath, Duration patience) {
  const Descriptor peer{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_un address{.sun_family = AF_UNIX};
  socketPath.copy(address.sun_path, sizeof address.sun_path - 1);
  if (connect(peer.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return {};
  return receiveSome(peer, patience);
}

}  // namespace locklab
