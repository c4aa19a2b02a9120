#include "backends/system/loopback.h"

#include <fcntl.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>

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

Descriptor bindToAnyPort() {
  Descriptor bound{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
  const sockaddr_in address = addressOf(0);
  if (bind(bound.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    failSystemCall("find a free port on loopback");
  return bound;
}

Descriptor madePrompt(Descriptor socket) {
  const int on = 1;
  setsockopt(socket.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  fcntl(socket.number(), F_SETFL, O_NONBLOCK);
  return socket;
}

Descriptor connectToPath(const std::string& path) {
  Descriptor peer{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  if (connect(peer.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return {};
  return madePrompt(std::move(peer));
}

// TCP has no SO_PEERCRED, but the kernel knows whose the other end is. An end that has been closed
// is nobody's, and then has no inode.
bool isOwnUsers(const sockaddr_in& peer, int ownPort) {
  const sockaddr_in own = addressOf(ownPort);
  const struct {
    nlmsghdr header;
    inet_diag_req_v2 request;
  } question{{.nlmsg_len = sizeof question,
              .nlmsg_type = SOCK_DIAG_BY_FAMILY,
              .nlmsg_flags = NLM_F_REQUEST},
             {.sdiag_family = AF_INET,
              .sdiag_protocol = IPPROTO_TCP,
              .id = {.idiag_sport = peer.sin_port,
                     .idiag_dport = own.sin_port,
                     .idiag_src = {peer.sin_addr.s_addr},
                     .idiag_dst = {own.sin_addr.s_addr},
                     .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
  struct {
    nlmsghdr header;
    inet_diag_msg end;
  } answer{};
  const Descriptor kernel{socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG)};
  if (send(kernel.number(), &question, sizeof question, 0) < 0 ||
      recv(kernel.number(), &answer, sizeof answer, 0) < 0)
    failSystemCall("ask the kernel whose connection has come");
  return answer.header.nlmsg_type == SOCK_DIAG_BY_FAMILY && answer.end.idiag_inode != 0 &&
         answer.end.id.idiag_dport == own.sin_port && answer.end.idiag_uid == geteuid();
}

}  // namespace

Descriptor listenOnLoopback() {
  Descriptor listener = bindToAnyPort();
  if (listen(listener.number(), SOMAXCONN) != 0) failSystemCall("listen on loopback");
  return listener;
}

Descriptor acceptOwnUser(const Descriptor& listener) {
  for (;;) {
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    Descriptor accepted{
        accept4(listener.number(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_CLOEXEC)};
    if (accepted.number() < 0) {
      if (errno == EMFILE || errno == ENFILE) failSystemCall("accept a driver's connection");
      return {};
    }
    if (isOwnUsers(peer, portOf(listener))) return madePrompt(std::move(accepted));
  }
}

Descriptor connectToLoopback(int port) {
  Descriptor peer{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const sockaddr_in address = addressOf(port);
  if (connect(peer.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return {};
  return madePrompt(std::move(peer));
}

// By way of the folder's descriptor, since its path may be longer than a socket's can be.
Descriptor connectInFolder(const std::string& folder) {
  const Descriptor place{open(folder.c_str(), O_PATH | O_CLOEXEC)};
  return connectToPath("/proc/self/fd/" + std::to_string(place.number()) + "/socket");
}

int portOf(const Descriptor& socket) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

int findFreePort() {
  return portOf(bindToAnyPort());
}

std::string askLoopback(int port, std::string_view question, Duration patience) {
  const Descriptor peer = connectToLoopback(port);
  if (send(peer.number(), question.data(), question.size(), MSG_NOSIGNAL) < 0) return {};
  std::string answer;
  for (std::string more; !(more = receiveSome(peer, patience)).empty();) answer += more;
  return answer;
}

std::string readGreeting(const std::string& socketPath, Duration patience) {
  const Descriptor peer = connectToPath(socketPath);
  return peer.number() < 0 ? "" : receiveSome(peer, patience);
}

}  // namespace locklab
