#pragma once

#include "backends/sim/model.h"

namespace locklab::sim {

/// What all simulated ports do: connect when needed, and lose open calls with the connection.
class Client : public Port {
 public:
  Client(Model& model, Link link, std::uint64_t seed, PortListener& listener)
      : model_(model), link_(link), seed_(seed), listener_(listener) {}
  ~Client() override;

  void send(Ticket ticket, const Command& command) override;
  void freeze(bool frozen) override;
  void drop() override;
  void renewSession() override { expired_ = false; }

 protected:
  /// As long as the real ports wait before they report a lost call.
  static constexpr Duration backOff = 20ms;

  /// Runs the action later, unless this port has gone by then.
  void after(Duration delay, std::function<void()> action);
  Wire& connect();
  void tell(const Notice& notice) { listener_.onNotice(notice); }
  /// Every call fails from now until `renewSession`.
  void expire() { expired_ = true; }

  const Link& link() const { return link_; }
  Time now() const { return model_.clock().now(); }
  bool isConnected() const { return wire_ != nullptr; }
  bool isFrozen() const { return frozen_; }
  bool isExpired() const { return expired_; }
  bool isWaiting() const { return !open_.empty(); }

 private:
  virtual void onConnected(Wire& /*wire*/) {}
  virtual void onDropped() {}
  virtual void onHungUp() { drop(); }
  virtual void onAnswer(const Response& /*response*/, std::int64_t /*stamp*/) {}
  virtual void onNotice(const Notice& notice) { tell(notice); }

  void read();
  void fail(Ticket ticket, Status status);

  Model& model_;
  Link link_;
  std::uint64_t seed_;
  PortListener& listener_;
  Wire* wire_ = nullptr;
  std::vector<Ticket> open_;
  bool frozen_ = false;
  bool expired_ = false;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>(true);
};

}  // namespace locklab::sim
