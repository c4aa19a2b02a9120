#pragma once

#include "backends/sim/redis_keys.h"
#include "backends/sim/wire.h"

namespace locklab::sim {

/// A Redis that saves nothing, with one replica.
class RedisModel final : public Model {
 public:
  RedisModel(Clock& clock, std::string runId) : Model(clock), runId_(std::move(runId)) {}

  std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) override;
  void restart() override;
  /// These return false once the replica has taken over.
  bool cutReplica();
  bool failOver();

 private:
  struct Popper {
    Wire* wire;
    Request request;
    std::string list;
  };

  void serve(Wire& wire, const Request& request) override;
  void forget(Wire& wire) override;
  RedisAnswer run(Words command);
  void awaitItem(Wire& wire, const Request& request, std::string_view list);
  void servePoppers();

  std::string runId_;
  RedisKeys keys_;
  /// What the replica had when it was cut off. Until then it has everything.
  std::optional<RedisKeys> replica_;
  bool failedOver_ = false;
  /// Of the lock's channel, which is the only one.
  std::vector<Wire*> subscribers_;
  std::vector<Popper> poppers_;
  std::vector<std::string> listsFilled_;
};

}  // namespace locklab::sim
