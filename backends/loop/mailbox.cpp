#include "backends/loop/mailbox.h"

#include <utility>

namespace locklab {
namespace {

// Callers send a lost call again at once, which would spin against a dead or busy server.
constexpr Duration backOff = 20ms;

}  // namespace

void Mailbox::put(Ticket ticket, Reply reply) {
  const bool isInVain = reply.status == Status::ConnectionLost || reply.status == Status::Busy;
  if (isInVain && !std::exchange(backingOff_, true)) {
    timers_.after(backOff, [this] {
      backingOff_ = false;
      deliver();
    });
  }
  letters_.emplace_back(std::pair{ticket, std::move(reply)});
}

void Mailbox::deliver() {
  while (!backingOff_ && !letters_.empty()) {
    auto letter = std::move(letters_.front());
    letters_.pop_front();
    if (auto* reply = std::get_if<0>(&letter)) {
      listener_.onReply(reply->first, std::move(reply->second));
    } else {
      listener_.onNotice(std::get<Notice>(letter));
    }
  }
}

void Mailbox::deliverSoon() {
  if (!letters_.empty()) timers_.after(0s, [this] { deliver(); });
}

}  // namespace locklab
