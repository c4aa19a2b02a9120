#include "backends/sim/wire.h"

#include "backends/sim/model.h"
#include "core/scenario/random.h"

namespace locklab::sim {

Wire::Wire(Model& model, ClientId id, std::uint64_t seed, std::function<void()> onArrival)
    : model_(model), id_(id), seed_(seed), onArrival_(std::move(onArrival)) {}

Time Wire::nextArrival(Time& last) {
  return last = std::max(last, model_.clock().now() + draw(model_.travel(), ++seed_));
}

void Wire::dispatchMessage() {
  model_.clock().at(nextArrival(lastAtServer_), Alarm::of<&Wire::arriveAtServer>(this));
}

void Wire::cut() {
  cut_ = true;
  post<HangUp>();
}

void Wire::arriveAtServer(std::uint64_t) {
  if (model_.isClosedTo(id_)) return;
  ++messagesArrived_;
  if (!open_) return sendBack<HangUp>();
  // A server notices a closed connection even while it keeps one of its requests waiting.
  if (!std::holds_alternative<HangUp>(messages_[messagesArrived_ - 1])) return serveArrived();
  open_ = false;
  model_.disconnect(id_);
}

// No client runs while its server does, so the first message stays where it is.
void Wire::serveArrived() {
  while (open_ && !blocked_ && messagesArrived_ > 0) {
    --messagesArrived_;
    if (const auto* request = std::get_if<Request>(&messages_.front())) {
      blocked_ = !model_.isInProcess();
      model_.serve({id_, request->ticket}, request->command);
    } else {
      std::get<std::function<void()>>(messages_.front())();
    }
    messages_.erase(messages_.begin());
    model_.awaitNextDue();
  }
}

void Wire::answer(Ticket ticket, Reply&& reply) {
  sendBack<Response>(ticket, std::move(reply));
  if (std::exchange(blocked_, false) && messagesArrived_ > 0)
    model_.clock().after(0s, [this] { serveArrived(); });
}

void Wire::dispatch(Letter& letter) {
  letter.stamp = model_.stamp();
  model_.clock().at(nextArrival(lastAtClient_), Alarm::of<&Wire::arriveAtClient>(this));
}

void Wire::arriveAtClient(std::uint64_t) {
  ++lettersArrived_;
  if (!cut_) onArrival_();
}

void Wire::dropLetter() {
  --lettersArrived_;
  letters_.erase(letters_.begin());
}

void Wire::hangUp() {
  if (std::exchange(open_, false)) sendBack<HangUp>();
}

}  // namespace locklab::sim
