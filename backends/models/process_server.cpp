#include "backends/models/process_server.h"

#include <utility>

namespace locklab::sim {

void ProcessServer::serve(Caller caller, const Command& command, Time /*now*/, Outbox& outbox) {
  if (const auto* call = std::get_if<ProcessCall>(&command)) {
    switch (call->verb) {
      case ProcessCall::Verb::LockMutex:
        mutexes_[call->mutex].push_back({caller, call->take});
        if (mutexes_[call->mutex].size() > 1) return;
        break;
      case ProcessCall::Verb::UnlockMutex:
        leave(mutexes_[call->mutex], caller.client, call->take, outbox);
        break;
      case ProcessCall::Verb::AwaitNewLatch: latch_ = caller; return;
      case ProcessCall::Verb::OpenLatch:
        if (const auto waiter = std::exchange(latch_, {})) outbox.answer(*waiter, {});
        break;
    }
  }
  outbox.answer(caller, {});
}

void ProcessServer::disconnect(ClientId client, Outbox& outbox) {
  for (auto& [lock, queue] : mutexes_) leave(queue, client, {}, outbox);
  if (latch_ && latch_->client == client) latch_.reset();
}

void ProcessServer::leave(Queue& queue, ClientId client, std::optional<std::uint32_t> take,
                          Outbox& outbox) {
  const auto leaves = [&](const Place& place) {
    return place.caller.client == client && take.value_or(place.take) == place.take;
  };
  const bool held = !queue.empty() && leaves(queue.front());
  if (held) queue.pop_front();
  if (!held || !take) std::erase_if(queue, leaves);
  if (held && !queue.empty()) outbox.answer(queue.front().caller, {});
}

}  // namespace locklab::sim
