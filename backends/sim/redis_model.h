#pragma once

#include <unordered_map>

#include "backends/sim/redis_keys.h"
#include "backends/sim/wire.h"

namespace locklab::sim {

/// A Redis that saves nothing, with one replica.
class RedisModel final : public Model {
 public:
  RedisModel(Clock& clock, std::string_view runId) : Model(clock), speller_(runId) {}

  std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) override;
  void restart() override;
  /// These return false once the replica has taken over.
  bool cutReplica();
  bool failOver();

 private:
  struct Popper {
    Wire* wire;
    Request request;
  };

  void serve(Wire& wire, const Request& request) override;
  void forget(Wire& wire) override;
  RedisAnswer run(Words command);
  void awaitItem(Wire& wire, const Request& request, std::string_view list);
  void servePoppers();
  void answerPopper(const Wire& wire, const RedisAnswer& answer);

  Speller speller_;
  RedisKeys keys_;
  /// What the replica had when it was cut off. Until then it has everything.
  std::optional<RedisKeys> replica_;
  bool failedOver_ = false;
  /// Of the lock's channel, which is the only one.
  std::vector<Wire*> subscribers_;
  /// By their lists, of which each worker has its own.
  std::multimap<std::string, Popper, std::less<>> poppers_;
  /// Only ever looked up.
  std::unordered_map<const Wire*, decltype(poppers_)::iterator> popperOn_;
  std::vector<std::string> listsFilled_;
};

}  // namespace locklab::sim
