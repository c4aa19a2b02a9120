#pragma once

#include <deque>
#include <string>

#include "backends/loop/event_loop.h"
#include "backends/system/descriptor.h"

namespace locklab {

/// A socket or a pipe with its two buffers. It stops reading while the first is full.
class Stream {
 public:
  /// `onChange` is called from the loop when bytes have come, have left, or have ended.
  Stream(EventLoop& loop, Descriptor descriptor, std::size_t mostReceived,
         std::function<void()> onChange);
  ~Stream() { close(); }

  std::string_view received() const { return std::string_view{received_}.substr(consumed_); }
  /// When that many of the received bytes had come.
  Time arrivalOf(std::size_t count) const;
  void consume(std::size_t count);
  /// No more will be received.
  bool hasEnded() const { return hasEnded_; }

  /// What is appended to this leaves at the next `flush`.
  std::string& unsent() { return unsent_; }
  void flush();
  /// The other end is not reading, so no more should be added.
  bool isBackedUp() const { return unsent_.size() > (64 << 10); }
  void finishSending();
  void close();

 private:
  struct Arrival {
    /// Counted from the stream's start.
    std::size_t end;
    Time at;
  };

  void receive();
  void awaitMore();

  Descriptor descriptor_;
  std::size_t mostReceived_;
  std::function<void()> onChange_;
  SocketWatch watch_;
  std::string received_;
  std::size_t consumed_ = 0;
  /// Of the stream, before `received`.
  std::size_t offset_ = 0;
  std::deque<Arrival> arrivals_;
  std::string unsent_;
  bool hasEnded_;
};

}  // namespace locklab
