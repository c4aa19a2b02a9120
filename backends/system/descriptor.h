#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

namespace locklab {

/// Throws a SystemError of what was being done and the reason in errno.
[[noreturn]] void failSystemCall(std::string_view doing);

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_ = -1;
};

/// The ends to read and to write.
std::pair<Descriptor, Descriptor> makePipe();
/// Two connected sockets that keep message boundaries and never block.
std::pair<Descriptor, Descriptor> makeSocketPair();
/// False if the message does not fit now. One for a closed peer is dropped.
bool sendMessage(const Descriptor& socket, std::span<const std::byte> message);
/// The message's size; 0 if the peer has closed, and -1 if there is none yet.
std::ptrdiff_t receiveMessage(const Descriptor& socket, std::span<std::byte> buffer);

/// Raises the limit on open files as far as is allowed, and returns it.
std::size_t raiseOpenFileLimit();

}  // namespace locklab
