#include "backends/orders/messages.h"

#include "core/models/digest.h"

namespace locklab::orders {
namespace {

std::uint64_t digestOfAll(const auto&... parts) {
  return digestOf(std::tie(parts...));
}

std::uint64_t digestOfAnswer(const RedisAnswer& answer) {
  std::uint64_t digest = digestOfAll(answer.type, answer.integer, answer.text);
  for (const RedisAnswer& item : answer.items) digest = digestOfAll(digest, digestOfAnswer(item));
  return digest;
}

std::uint64_t digestOfRequest(const ZkRequest& request) {
  return digestOfAll(request.verb, request.path, request.data, request.version, request.isEphemeral,
                     request.isSequential, request.watches);
}

}  // namespace

Input Input::of(const Signal& signal) {
  return {.type = Type::Signal,
          .signal = signal,
          .digest = digestOfAll(Type::Signal, signal.type, signal.value)};
}

Input Input::of(Link::Use use, Reply reply) {
  const auto& [text, stat, names] = reply.as<ZkAnswer>();
  const std::uint64_t digest = digestOfAll(
      Type::Reply, use, reply.status, digestOfAnswer(reply.as<RedisAnswer>()), text, stat.czxid,
      stat.owner, stat.version, stat.children, names, reply.as<Failure>().why);
  return {.type = Type::Reply, .use = use, .reply = std::move(reply), .digest = digest};
}

Input Input::of(Link::Use use, Notice notice) {
  const std::uint64_t digest =
      digestOfAll(Type::Notice, use, notice.type, notice.cause, notice.name, notice.message);
  return {.type = Type::Notice, .use = use, .notice = std::move(notice), .digest = digest};
}

Errand Errand::of(Type type, sim::ClientId client, Duration time) {
  return {.type = type, .client = client, .time = time, .digest = digestOfAll(type, client, time)};
}

Errand Errand::ofCall(sim::ClientId client, const Command& command) {
  Errand call = of(Type::Call, client);
  if (const auto* redis = std::get_if<RedisCommand>(&command)) {
    call.command = RedisCommand{redis->words()};
    call.digest = digestOfAll(call.digest, redis->words());
    return call;
  }
  call.command = command;
  if (const auto* request = std::get_if<ZkRequest>(&command))
    call.digest = digestOfAll(call.digest, digestOfRequest(*request));
  if (const auto* multi = std::get_if<ZkMulti>(&command)) {
    for (const ZkRequest& request : multi->requests)
      call.digest = digestOfAll(call.digest, command.index(), digestOfRequest(request));
  }
  return call;
}

}  // namespace locklab::orders
