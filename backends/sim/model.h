#pragma once

#include <deque>
#include <functional>

#include "backends/sim/clock.h"
#include "backends/sim/wire.h"
#include "core/runtime/host.h"

namespace locklab::sim {

/// Puts one of the servers of `backends/models` on the clock and the wires.
class Model : public Outbox {
 public:
  using OnChange = std::function<void(const Change&, ClientId author)>;

  /// With no `onChange`, it stands for a process rather than a server.
  Model(Clock& clock, OnChange onChange) : clock_(clock), onChange_(std::move(onChange)) {}

  Wire& accept(const Link& link, std::uint64_t seed, std::function<void()> onArrival) {
    const WorkerId worker = link.use == Link::Use::Stock ? WorkerId::None : link.worker;
    return wires_.emplace_back(*this, clientId(worker, wires_.size() + 1), seed,
                               std::move(onArrival));
  }
  /// Drops every connection, and loses what a crash would lose.
  void restart() {
    for (Wire& wire : wires_) wire.hangUp();
    restartServer();
    awaitNextDue();
  }

  /// From now on it serves only the lab, and nothing on it expires.
  void closeToWorkers() { isClosed_ = true; }
  bool isClosedTo(ClientId client) const { return isClosed_ && workerOf(client) != WorkerId::None; }

  Clock& clock() const { return clock_; }
  bool isInProcess() const { return !onChange_; }
  /// How long a message takes each way.
  DurationRange travel() const {
    return isInProcess() ? DurationRange{2us, 10us} : DurationRange{80us, 120us};
  }

  // For its wires.
  virtual void serve(Caller caller, const Command& command) = 0;
  virtual void disconnect(ClientId client) = 0;
  virtual std::int64_t stamp() const = 0;
  /// Call it whenever the server has acted.
  void awaitNextDue() {
    if (const Time due = nextDue(); due < wakesAt_)
      clock_.at(wakesAt_ = std::max(due, clock_.now()), Alarm::of<&Model::wake>(this));
  }

  void answer(Caller caller, Reply&& reply) final {
    wireOf(caller.client).answer(caller.ticket, std::move(reply));
  }
  void notify(ClientId client, Notice&& notice) final { wireOf(client).notify(std::move(notice)); }
  void hangUp(ClientId client) final { wireOf(client).hangUp(); }
  void tell(const Change& change, ClientId author) final { onChange_(change, author); }

 private:
  virtual void restartServer() = 0;
  virtual Time nextDue() const = 0;
  virtual void advance() = 0;

  Wire& wireOf(ClientId client) { return wires_[serialOf(client) - 1]; }
  void wake(std::uint64_t) {
    if (clock_.now() != wakesAt_ || isClosed_) return;
    wakesAt_ = Time::max();
    advance();
    awaitNextDue();
  }

  Clock& clock_;
  OnChange onChange_;
  std::deque<Wire> wires_;
  Time wakesAt_ = Time::max();
  bool isClosed_ = false;
};

template <class Server>
class ModelOf final : public Model {
 public:
  ModelOf(Clock& clock, OnChange onChange, Server given = {})
      : Model(clock, std::move(onChange)), server(std::move(given)) {}

  void serve(Caller caller, const Command& command) override {
    server.serve(caller, command, clock().now(), *this);
  }
  void disconnect(ClientId client) override { server.disconnect(client, *this); }
  std::int64_t stamp() const override {
    if constexpr (requires { server.zxid(); }) return server.zxid();
    return 0;
  }

  Server server;

 private:
  void restartServer() override { server.restart(clock().now(), *this); }
  Time nextDue() const override { return server.nextDue(); }
  void advance() override { server.advance(clock().now(), *this); }
};

}  // namespace locklab::sim
