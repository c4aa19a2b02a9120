#pragma once

#include <deque>
#include <variant>

#include "backends/loop/event_loop.h"
#include "core/runtime/port.h"

namespace locklab {

/// Keeps what a client library's callbacks report until the library has returned, so that a
/// worker never runs inside one.
class Mailbox {
 public:
  Mailbox(EventLoop& loop, PortListener& listener) : listener_(listener), timers_(loop) {}

  void put(Ticket ticket, Reply reply);
  void put(Notice notice) { letters_.emplace_back(std::move(notice)); }

  void deliver();
  /// From the loop, for callers that must not call the listener.
  void deliverSoon();

 private:
  PortListener& listener_;
  Timers timers_;
  std::deque<std::variant<std::pair<Ticket, Reply>, Notice>> letters_;
  bool backingOff_ = false;
};

}  // namespace locklab
