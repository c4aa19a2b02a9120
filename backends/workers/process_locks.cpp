#include "backends/workers/process_locks.h"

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
    const std::scoped_lock lock{locks_.guard_};
    id_ = ++locks_.lastClient_;
    locks_.clients_[id_] = this;
  }

  ~Client() override {
    const std::scoped_lock lock{locks_.guard_};
    locks_.server_.disconnect(id_, locks_);
    locks_.clients_.erase(id_);
  }

  void send(Ticket ticket, const Command& command) override {
    const std::scoped_lock lock{locks_.guard_};
    locks_.server_.serve({id_, ticket}, command, {}, locks_);
  }

  void answer(Ticket ticket) const {
    sendMessage(ends_.second, std::as_bytes(std::span{&ticket, 1}));
  }

  // A paused worker's gate holds its answers back.
  void freeze(bool /*frozen*/) override {}

 private:
  void receive() {
    Ticket ticket{};
    const bool got = receiveMessage(ends_.first, std::as_writable_bytes(std::span{&ticket, 1})) > 0;
    watch_.await(ends_.first.number(), SocketWatch::Ready::ToRead);
    if (got) listener_.onReply(ticket, {});
  }

  ProcessLocks& locks_;
  sim::ClientId id_ = 0;
  PortListener& listener_;
  std::pair<Descriptor, Descriptor> ends_;
  SocketWatch watch_;
};

void ProcessLocks::answer(sim::Caller caller, Reply&& /*reply*/) {
  clients_.at(caller.client)->answer(caller.ticket);
}

std::unique_ptr<Port> ProcessLocks::open(EventLoop& loop, PortListener& listener) {
  return std::make_unique<Client>(*this, loop, listener);
}

}  // namespace locklab
