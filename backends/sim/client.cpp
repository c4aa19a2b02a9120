#include "backends/sim/client.h"

#include <algorithm>
#include <utility>

#include "core/scenario/random.h"

namespace locklab::sim {

Client::~Client() {
  *alive_ = false;
  if (wire_ != nullptr) wire_->cut();
}

void Client::after(Duration delay, std::function<void()> action) {
  model_.clock().after(delay, [alive = alive_, later = std::move(action)] {
    if (*alive) later();
  });
}

Wire& Client::connect() {
  if (wire_ != nullptr) return *wire_;
  seed_ = mix(seed_);
  wire_ = &model_.accept(link_, seed_, [this] { read(); });
  onConnected(*wire_);
  return *wire_;
}

void Client::send(Ticket ticket, const Command& command) {
  if (expired_) return fail(ticket, Status::SessionExpired);
  connect().send(open_.emplace_back(ticket), command);
}

// Even a refusal takes a moment, or a caller that tries again at once would stop time.
void Client::fail(Ticket ticket, Status status) {
  after(status == Status::ConnectionLost ? Duration{backOff} : 10us,
        [this, ticket, status] { listener_.onReply(ticket, {status}); });
}

void Client::freeze(bool frozen) {
  if (std::exchange(frozen_, frozen) && !frozen) after(0s, [this] { read(); });
}

void Client::drop() {
  if (wire_ != nullptr) std::exchange(wire_, nullptr)->cut();
  for (const Ticket ticket : open_)
    fail(ticket, expired_ ? Status::SessionExpired : Status::ConnectionLost);
  open_.clear();
  onDropped();
}

void Client::read() {
  while (!frozen_ && wire_ != nullptr && wire_->letter() != nullptr) {
    // The lab must see its own answers at once, and not when its wait is over.
    if (link_.worker == WorkerId::None) model_.clock().interrupt();
    // The listener may drop the wire, but only the server adds letters, and it runs later.
    Wire& wire = *wire_;
    Letter& letter = *wire.letter();
    if (auto* response = std::get_if<Response>(&letter.content)) {
      onAnswer(*response, letter.stamp);
      std::erase(open_, response->ticket);
      listener_.onReply(response->ticket, std::move(response->reply));
    } else if (const auto* notice = std::get_if<Notice>(&letter.content)) {
      onNotice(*notice);
    } else {
      onHungUp();
    }
    wire.dropLetter();
  }
}

}  // namespace locklab::sim
