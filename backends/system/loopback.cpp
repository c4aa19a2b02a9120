#include "backends/system/loopback.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "backends/system/descriptor.h"

namespace locklab {
namespace {

sockaddr_in addressOf(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(static_cast<std::uint16_t>(port)),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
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
  std::array<char, 4096> buffer{};
  for (pollfd ready{peer.number(), POLLIN, 0}; poll(&ready, 1, toMilliseconds(patience)) > 0;) {
    const ssize_t size = recv(peer.number(), buffer.data(), buffer.size(), 0);
    if (size <= 0) break;
    answer.append(buffer.data(), static_cast<std::size_t>(size));
  }
  return answer;
}

}  // namespace locklab
