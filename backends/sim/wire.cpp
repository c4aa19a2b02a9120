#include "backends/sim/wire.h"

#include <algorithm>
#include <utility>

#include "core/scenario/random.h"

namespace locklab::sim {

Wire::Wire(Model& model, Link link, std::uint64_t seed, std::function<void()> onArrival)
    : model_(model), link_(link), seed_(seed), onArrival_(std::move(onArrival)) {}

Time Wire::nextArrival(Time& last) {
  return last = std::max(last, model_.clock().now() + draw(model_.travel_, ++seed_));
}

void Wire::send(Message&& message) {
  messages_.push_back(std::move(message));
  model_.clock().at(nextArrival(lastAtServer_), Alarm::of<&Wire::arriveAtServer>(this));
}

void Wire::cut() {
  cut_ = true;
  send(HangUp{});
}

void Wire::arriveAtServer(std::uint64_t) {
  ++messagesArrived_;
  if (!open_) return post<HangUp>();
  // A server notices a closed connection even while it keeps one of its requests waiting.
  if (std::holds_alternative<HangUp>(messages_[messagesArrived_ - 1])) return close();
  serveArrived();
}

void Wire::serveArrived() {
  while (open_ && !blocked_ && messagesArrived_ > 0) {
    const Message message = std::move(messages_.front());
    messages_.erase(messages_.begin());
    --messagesArrived_;
    if (const auto* request = std::get_if<Request>(&message)) {
      model_.serve(*this, *request);
    } else {
      std::get<std::function<void()>>(message)();
    }
  }
}

void Wire::unblock() {
  blocked_ = false;
  if (messagesArrived_ > 0) model_.clock().after(0s, [this] { serveArrived(); });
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
  if (!open_) return;
  post<HangUp>();
  close();
}

void Wire::close() {
  open_ = false;
  model_.forget(*this);
}

void Model::restart() {
  for (Wire& wire : wires_) wire.hangUp();
}

}  // namespace locklab::sim
