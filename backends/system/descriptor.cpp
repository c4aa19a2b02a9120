#include "backends/system/descriptor.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "core/scenario/errors.h"

namespace locklab {

void failSystemCall(std::string_view doing) {
  const std::string reason = std::generic_category().message(errno);
  throw SystemError("Could not " + std::string{doing} + ": " + reason + ".");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::pair<Descriptor, Descriptor> makePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) failSystemCall("open a pipe");
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

std::pair<Descriptor, Descriptor> makeSocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0) {
    failSystemCall("open a socket to a worker");
  }
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

bool sendMessage(const Descriptor& socket, std::span<const std::byte> message) {
  return send(socket.number(), message.data(), message.size(), MSG_NOSIGNAL) >= 0 ||
         errno != EAGAIN;
}

std::ptrdiff_t receiveMessage(const Descriptor& socket, std::span<std::byte> buffer) {
  const ssize_t size = recv(socket.number(), buffer.data(), buffer.size(), 0);
  return size < 0 && errno != EAGAIN ? 0 : size;
}

std::size_t raiseOpenFileLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace locklab
