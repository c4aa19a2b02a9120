#include "backends/live/process_locks.h"

#include "backends/system/descriptor.h"

namespace locklab {

/// Answers come through a socket, since they may come from another thread.
class ProcessLocks::Client final : public Port {
 public:
  Client(ProcessLocks& locks, EventLoop& loop, PortListener& listener)
      : locks_(locks),
        listener_(listener),
        ends_(makeSocketPair()),
        watch_(loop, [this](SocketWatch::Ready) { receive(); }) {
    watch_.await(ends_.first.number(), SocketWatch::Ready::ToRead);
  }

  ~Client() override {
    const std::scoped_lock lock{locks_.guard_};
    leaveMutex();
    if (locks_.latch_ && locks_.latch_->client == this) locks_.latch_.reset();
  }

  void send(Ticket ticket, const Command& command) override {
    const std::scoped_lock lock{locks_.guard_};
    const auto* call = std::get_if<ProcessCall>(&command);
    if (call == nullptr) return answer({this, ticket});
    switch (*call) {
      case ProcessCall::LockMutex:
        locks_.mutex_.push_back({this, ticket});
        if (locks_.mutex_.size() > 1) return;
        break;
      case ProcessCall::UnlockMutex: leaveMutex(); break;
      case ProcessCall::AwaitNewLatch: locks_.latch_ = {this, ticket}; return;
      case ProcessCall::OpenLatch:
        if (const auto waiter = std::exchange(locks_.latch_, {})) answer(*waiter);
        break;
    }
    answer({this, ticket});
  }

  // A paused worker's gate holds its answers back.
  void freeze(bool /*frozen*/) override {}

 private:
  static void answer(const Waiter& waiter) {
    sendMessage(waiter.client->ends_.second, std::as_bytes(std::span{&waiter.ticket, 1}));
  }

  void leaveMutex() {
    std::deque<Waiter>& queue = locks_.mutex_;
    if (queue.empty() || queue.front().client != this) {
      std::erase_if(queue, [this](const Waiter& waiter) { return waiter.client == this; });
      return;
    }
    queue.pop_front();
    if (!queue.empty()) answer(queue.front());
  }

  void receive() {
    Ticket ticket{};
    const bool got = receiveMessage(ends_.first, std::as_writable_bytes(std::span{&ticket, 1})) > 0;
    watch_.await(ends_.first.number(), SocketWatch::Ready::ToRead);
    if (got) listener_.onReply(ticket, {});
  }

  ProcessLocks& locks_;
  PortListener& listener_;
  std::pair<Descriptor, Descriptor> ends_;
  SocketWatch watch_;
};

std::unique_ptr<Port> ProcessLocks::open(EventLoop& loop, PortListener& listener) {
  return std::make_unique<Client>(*this, loop, listener);
}

}  // namespace locklab
