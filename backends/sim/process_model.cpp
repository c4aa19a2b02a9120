#include <utility>

#include "backends/sim/client.h"
#include "backends/sim/lock_queue.h"
#include "backends/sim/models.h"

namespace locklab::sim {
namespace {

class ProcessModel final : public Model {
 public:
  explicit ProcessModel(Clock& clock) : Model(clock, {2us, 10us}) {}

  std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) override {
    return std::make_unique<Client>(*this, link, seed, listener);
  }

 private:
  void serve(Wire& wire, const Request& request) override {
    switch (request.call.op) {
      case Op::MutexLock:
        mutex_.join(wire, request);
        // It is no connection, so nothing waits behind the call.
        return wire.unblock();
      case Op::MutexUnlock: mutex_.leave(wire); break;
      case Op::LatchAwait: latch_ = {&wire, request.ticket}; return;
      case Op::LatchOpen:
        if (const auto waiter = std::exchange(latch_, {}))
          waiter->first->answer(waiter->second, {});
        break;
      default: break;
    }
    wire.answer(request.ticket, {});
  }

  void forget(Wire& wire) override {
    mutex_.leave(wire);
    if (latch_ && latch_->first == &wire) latch_.reset();
  }

  LockQueue mutex_{[](const Call&) { return Reply{}; }};
  std::optional<std::pair<Wire*, Ticket>> latch_;
};

}  // namespace

std::unique_ptr<Model> makeProcess(Clock& clock) {
  return std::make_unique<ProcessModel>(clock);
}

}  // namespace locklab::sim
