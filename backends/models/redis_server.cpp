#include "backends/models/redis_server.h"

#include <algorithm>

#include "backends/models/lua_scripts.h"

namespace locklab::sim {
namespace {

using Type = RedisAnswer::Type;

RedisAnswer said(const char* status) {
  return {Type::Status, 0, status};
}
RedisAnswer error(std::string text) {
  return {Type::Error, 0, std::move(text)};
}
RedisAnswer bulk(std::string_view text) {
  return {Type::Text, 0, std::string{text}};
}

bool hasRightArity(const RedisVerbInfo& verb, Words command) {
  return verb.arity < 0 ? std::ssize(command) >= -verb.arity : std::ssize(command) == verb.arity;
}

RedisAnswer wrongArity(Words command) {
  return error("ERR wrong number of arguments for '" + folded(command.front()) + "' command");
}

std::vector<std::string_view> viewsOf(const std::vector<std::string>& words) {
  return {words.begin(), words.end()};
}

}  // namespace

void RedisServer::serve(Caller caller, const Command& command, Time now, Outbox& outbox) {
  const auto* redis = std::get_if<RedisCommand>(&command);
  if (redis == nullptr) return outbox.answer(caller, {});
  if (now + epoch >= keys_.nextDeadline()) advance(now, outbox);
  std::optional<RedisAnswer> answer = take(caller, redis->info(), redis->words(), now, outbox);
  if (answer) outbox.answer(caller, replyTo(redis->info(), std::move(*answer)));
  // Only after the whole command, since nothing comes between the steps of a script.
  if (!listsFilled_.empty()) servePoppers(now, outbox);
  report(caller.client, Removal::Released, now, outbox);
}

std::optional<RedisAnswer> RedisServer::take(Caller caller, const RedisVerbInfo& verb,
                                             Words command, Time now, Outbox& outbox) {
  const auto open = transactions_.find(caller.client);
  const bool queues = open != transactions_.end() && open->second.queued;
  if (!hasRightArity(verb, command)) {
    if (queues) open->second.hasBadCommand = true;
    return wrongArity(command);
  }
  switch (verb.verb) {
    case RedisVerb::Multi:
    case RedisVerb::Exec:
    case RedisVerb::Discard:
    case RedisVerb::Watch: return transact(caller.client, verb.verb, command, now, outbox);
    default: break;
  }
  if (queues && verb.verb != RedisVerb::Unknown) {
    open->second.queued->emplace_back(command.begin(), command.end());
    return said("QUEUED");
  }
  if (verb.verb == RedisVerb::Unwatch) transactions_.erase(caller.client);
  if (verb.verb == RedisVerb::Subscribe || verb.verb == RedisVerb::Unsubscribe)
    return subscribe(caller.client, verb.verb, command.subspan(1));
  RedisAnswer answer = run(verb, command, now, outbox);
  if ((verb.verb != RedisVerb::Blpop && verb.verb != RedisVerb::Brpop) || answer.type != Type::Nil)
    return answer;
  const Time deadline = timeoutIn(command) > 0s ? now + timeoutIn(command) : Time::max();
  poppers_[caller.client] = {caller.ticket, {command.begin(), command.end()}, deadline};
  popDeadlines_.emplace(deadline, caller.client);
  for (const std::string_view list : keysIn(verb, command)) poppersOn_.emplace(list, caller.client);
  return {};
}

RedisAnswer RedisServer::transact(ClientId client, RedisVerb verb, Words command, Time now,
                                  Outbox& outbox) {
  Transaction& open = transactions_[client];
  if (verb == RedisVerb::Multi || verb == RedisVerb::Watch) {
    if (open.queued)
      return error(verb == RedisVerb::Multi ? "ERR MULTI calls can not be nested"
                                            : "ERR WATCH inside MULTI is not allowed");
    if (verb == RedisVerb::Multi) open.queued.emplace();
    for (const std::string_view key : command.subspan(1)) open.watched.emplace(key);
    return said("OK");
  }
  if (!open.queued)
    return error(verb == RedisVerb::Exec ? "ERR EXEC without MULTI" : "ERR DISCARD without MULTI");
  const Transaction closed = std::move(transactions_.extract(client).mapped());
  if (verb == RedisVerb::Discard) return said("OK");
  if (closed.hasBadCommand)
    return error("EXECABORT Transaction discarded because of previous errors.");
  if (closed.isSpoilt) return {};
  RedisAnswer answers{Type::Array};
  for (const Line& line : *closed.queued)
    answers.items.push_back(run(redisVerbNamed(line.front()), viewsOf(line), now, outbox));
  return answers;
}

RedisAnswer RedisServer::subscribe(ClientId client, RedisVerb verb, Words channels) {
  if (verb == RedisVerb::Subscribe) {
    for (const std::string_view channel : channels) subscribers_.try_emplace(std::string{channel});
  }
  for (auto& [channel, clients] : subscribers_) {
    if (!channels.empty() && std::ranges::count(channels, channel) == 0) continue;
    std::erase(clients, client);
    if (verb == RedisVerb::Subscribe) clients.push_back(client);
  }
  std::erase_if(subscribers_, [](const auto& channel) { return channel.second.empty(); });
  return said("OK");
}

RedisAnswer RedisServer::run(const RedisVerbInfo& verb, Words command, Time now, Outbox& outbox) {
  switch (verb.verb) {
    case RedisVerb::Ping: return said("PONG");
    case RedisVerb::Unwatch: return said("OK");
    case RedisVerb::Echo: return bulk(command[1]);
    case RedisVerb::Time:
      return {.type = Type::Array,
              .items = {bulk(std::to_string((epoch + now) / 1s)),
                        bulk(std::to_string(now % 1s / 1us))}};
    case RedisVerb::Blpop:
    case RedisVerb::Brpop: return popAny(command, now);
    case RedisVerb::Eval: {
      const auto call = [&](Words inner) {
        const RedisVerbInfo& innerVerb = redisVerbNamed(inner.front());
        if (innerVerb.verb == RedisVerb::Eval)
          return error("ERR This Redis command is not allowed from script");
        return hasRightArity(innerVerb, inner) ? run(innerVerb, inner, now, outbox)
                                               : wrongArity(inner);
      };
      return evaluate(command, std::ref(call));
    }
    case RedisVerb::Publish: {
      const auto channel = subscribers_.find(command[1]);
      if (channel == subscribers_.end()) return {Type::Integer, 0};
      for (const ClientId client : channel->second)
        outbox.notify(client, {Notice::Type::WatchFired, WatchCause::Message, channel->first,
                               std::string{command[2]}});
      return {Type::Integer, std::ssize(channel->second)};
    }
    case RedisVerb::Lpush:
    case RedisVerb::Rpush: listsFilled_.emplace_back(command[1]); break;
    default: break;
  }
  return keys_.run(verb, command, epoch + now);
}

RedisAnswer RedisServer::popAny(Words command, Time now) {
  const RedisVerbInfo& verb = redisVerbNamed(command.front());
  const RedisVerbInfo& pop = redisVerbNamed(verb.name.substr(1));
  for (const std::string_view list : keysIn(verb, command)) {
    RedisAnswer item = keys_.run(pop, std::array{pop.name, list}, epoch + now);
    if (item.type == Type::Error) return item;
    if (item.type == Type::Nil) continue;
    RedisAnswer both{Type::Array};
    both.items.reserve(2);
    both.items.push_back(bulk(list));
    both.items.push_back(std::move(item));
    return both;
  }
  return {};
}

void RedisServer::servePoppers(Time now, Outbox& outbox) {
  for (const std::string& list : listsFilled_) {
    for (auto first = poppersOn_.lower_bound(list);
         first != poppersOn_.end() && first->first == list; first = poppersOn_.lower_bound(list)) {
      const ClientId client = first->second;
      const Popper& popper = poppers_.at(client);
      RedisAnswer answer =
          popAny(std::array<std::string_view, 3>{popper.command.front(), list, "0"}, now);
      if (answer.type != Type::Array) break;
      outbox.answer({client, popper.ticket}, {Status::Ok, std::move(answer)});
      forgetPopper(client);
    }
  }
  listsFilled_.clear();
}

void RedisServer::forgetPopper(ClientId client) {
  const auto popper = poppers_.extract(client);
  if (!popper) return;
  popDeadlines_.erase({popper.mapped().deadline, client});
  const Line& command = popper.mapped().command;
  for (const std::string& list : std::span{command}.subspan(1, command.size() - 2)) {
    auto place = poppersOn_.lower_bound(list);
    while (place->second != client) ++place;
    poppersOn_.erase(place);
  }
}

void RedisServer::report(ClientId author, Removal cause, Time now, Outbox& outbox) {
  const auto tell = [&](const Change& change) {
    for (auto& [client, open] : transactions_)
      open.isSpoilt = open.isSpoilt || open.watched.contains(change.key);
    outbox.tell(change, author);
  };
  if (keys_.isTouched()) keys_.report(epoch + now, cause, std::ref(tell));
}

void RedisServer::disconnect(ClientId client, Outbox& /*outbox*/) {
  subscribe(client, RedisVerb::Unsubscribe, {});
  forgetPopper(client);
  transactions_.erase(client);
}

Time RedisServer::nextDue() const {
  const Time key = keys_.nextDeadline() == Time::max() ? Time::max() : keys_.nextDeadline() - epoch;
  return popDeadlines_.empty() ? key : std::min(key, popDeadlines_.begin()->first);
}

void RedisServer::advance(Time now, Outbox& outbox) {
  keys_.expire(epoch + now);
  report(0, Removal::Expired, now, outbox);
  while (!popDeadlines_.empty() && popDeadlines_.begin()->first <= now) {
    const ClientId client = popDeadlines_.begin()->second;
    outbox.answer({client, poppers_.at(client).ticket}, {Status::Refused, RedisAnswer{}});
    forgetPopper(client);
  }
}

bool RedisServer::cutReplica() {
  if (!replica_) replica_ = keys_;
  return !hasFailedOver_;
}

void RedisServer::restart(Time now, Outbox& outbox) {
  RedisServer fresh;
  fresh.keys_ = std::move(keys_);
  fresh.keys_.replaceWith(isFailingOver_ ? *replica_ : RedisKeys{});
  fresh.keys_.expire(epoch + now);
  fresh.replica_ = std::move(replica_);
  fresh.hasFailedOver_ = hasFailedOver_ || isFailingOver_;
  *this = std::move(fresh);
  report(0, Removal::ServerLostIt, now, outbox);
}

}  // namespace locklab::sim
