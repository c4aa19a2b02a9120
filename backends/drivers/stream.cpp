#include "backends/drivers/stream.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace locklab {

Stream::Stream(EventLoop& loop, Descriptor descriptor, std::size_t mostReceived,
               std::function<void()> onChange)
    : descriptor_(std::move(descriptor)),
      mostReceived_(mostReceived),
      onChange_(std::move(onChange)),
      watch_(loop,
             [this](SocketWatch::Ready what) {
               what == SocketWatch::Ready::ToRead ? receive() : flush();
               onChange_();
               awaitMore();
             }),
      hasEnded_(descriptor_.number() < 0) {
  fcntl(descriptor_.number(), F_SETFL, O_NONBLOCK);
  awaitMore();
}

void Stream::awaitMore() {
  if (!hasEnded_ && received().size() <= mostReceived_)
    watch_.await(descriptor_.number(), SocketWatch::Ready::ToRead);
}

void Stream::receive() {
  constexpr std::size_t mostArrivals = 4096;
  std::array<char, 32 << 10> bytes;
  const ssize_t count = read(descriptor_.number(), bytes.data(), bytes.size());
  hasEnded_ = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
  if (count <= 0) return;
  received_.erase(0, std::exchange(consumed_, 0)).append(bytes.data(), count);
  if (arrivals_.size() == mostArrivals) arrivals_.pop_back();
  arrivals_.push_back({offset_ + received_.size(), EventLoop::now()});
}

Time Stream::arrivalOf(std::size_t count) const {
  return std::ranges::lower_bound(arrivals_, offset_ + count, {}, &Arrival::end)->at;
}

void Stream::consume(std::size_t count) {
  const bool wasFull = received().size() > mostReceived_;
  consumed_ += count;
  offset_ += count;
  while (!arrivals_.empty() && arrivals_.front().end <= offset_) arrivals_.pop_front();
  if (wasFull) awaitMore();
}

void Stream::flush() {
  if (unsent_.empty()) return;
  const ssize_t count = write(descriptor_.number(), unsent_.data(), unsent_.size());
  if (count < 0 && errno != EAGAIN && errno != EINTR) return unsent_.clear();
  unsent_.erase(0, std::max<ssize_t>(count, 0));
  if (!unsent_.empty()) watch_.await(descriptor_.number(), SocketWatch::Ready::ToWrite);
}

void Stream::finishSending() {
  shutdown(descriptor_.number(), SHUT_WR);
}

void Stream::close() {
  watch_.forget();
  descriptor_ = {};
  hasEnded_ = true;
}

}  // namespace locklab
