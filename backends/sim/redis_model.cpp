#include "backends/sim/redis_model.h"

#include <algorithm>
#include <utility>

#include "backends/sim/client.h"
#include "backends/sim/lua_scripts.h"

namespace locklab::sim {
namespace {

using Type = RedisAnswer::Type;

class RedisClient final : public Client {
 public:
  using Client::Client;

  void send(Ticket ticket, const Call& call) override {
    if (call.op == Op::RedisSubscribe || call.op == Op::RedisUnsubscribe)
      subscribed_ = call.op == Op::RedisSubscribe;
    Client::send(ticket, call);
  }

 private:
  void onDropped() override {
    if (std::exchange(subscribed_, false))
      after(0s, [this] { tell({.kind = Kind::SessionLost, .op = Op::RedisSubscribe}); });
  }

  bool subscribed_ = false;
};

}  // namespace

std::unique_ptr<Port> RedisModel::open(Link link, std::uint64_t seed, PortListener& listener) {
  return std::make_unique<RedisClient>(*this, link, seed, listener);
}

void RedisModel::restart() {
  Model::restart();
  keys_ = {};
}

bool RedisModel::cutReplica() {
  if (!replica_) replica_ = keys_;
  return !failedOver_;
}

bool RedisModel::failOver() {
  if (!cutReplica()) return false;
  restart();
  keys_ = *replica_;
  failedOver_ = true;
  return true;
}

void RedisModel::serve(Wire& wire, const Request& request) {
  const Call& call = request.call;
  if (call.op == Op::RedisSubscribe || call.op == Op::RedisUnsubscribe) {
    std::erase(subscribers_, &wire);
    if (call.op == Op::RedisSubscribe) subscribers_.push_back(&wire);
    return wire.answer(request.ticket, {.name = call.name});
  }
  const auto carryOut = [&](Words command) {
    if (command[0] == "BLPOP") return awaitItem(wire, request, command[1]);
    wire.answer(request.ticket, interpret(call, run(command)));
  };
  speller_.spell(call, std::ref(carryOut));
  servePoppers();
}

RedisAnswer RedisModel::run(Words command) {
  if (command[0] == "EVAL") return evaluate(command, [this](Words inner) { return run(inner); });
  if (command[0] == "PUBLISH" && command.size() == 3) {
    for (Wire* subscriber : subscribers_) subscriber->notify(noticeOfMessage(command[2]));
    return {Type::Integer, std::ssize(subscribers_)};
  }
  if (command[0] == "RPUSH" && command.size() >= 3) listsFilled_.emplace_back(command[1]);
  return keys_.run(command, clock().now());
}

void RedisModel::awaitItem(Wire& wire, const Request& request, std::string_view list) {
  wire.block();
  popperOn_[&wire] = poppers_.emplace(list, Popper{&wire, request});
  listsFilled_.emplace_back(list);
  if (request.call.value == 0) return;
  clock().after(1ms * request.call.value, [this, &wire, ticket = request.ticket] {
    const auto popper = popperOn_.find(&wire);
    if (popper != popperOn_.end() && popper->second->second.request.ticket == ticket)
      answerPopper(wire, {});
  });
}

void RedisModel::answerPopper(const Wire& wire, const RedisAnswer& answer) {
  const Popper popper = poppers_.extract(popperOn_.extract(&wire).mapped()).mapped();
  popper.wire->answer(popper.request.ticket, interpret(popper.request.call, answer));
  popper.wire->unblock();
}

// Only after the whole command, since nothing comes between the steps of a script.
void RedisModel::servePoppers() {
  for (const std::string& list : listsFilled_) {
    const auto popper = poppers_.lower_bound(list);
    if (popper == poppers_.end() || popper->first != list) continue;
    if (const std::optional<std::string> item = keys_.popFront(list, clock().now())) {
      answerPopper(*popper->second.wire,
                   {.type = Type::Array, .items = {{Type::Text, 0, list}, {Type::Text, 0, *item}}});
    }
  }
  listsFilled_.clear();
}

void RedisModel::forget(Wire& wire) {
  std::erase(subscribers_, &wire);
  if (const auto popper = popperOn_.extract(&wire)) poppers_.erase(popper.mapped());
}

}  // namespace locklab::sim
