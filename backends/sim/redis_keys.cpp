#include "backends/sim/redis_keys.h"

#include <algorithm>

namespace locklab::sim {
namespace {

using Type = RedisAnswer::Type;

RedisAnswer integer(std::int64_t value) {
  return {Type::Integer, value};
}
RedisAnswer text(std::string value) {
  return {Type::Text, 0, std::move(value)};
}
RedisAnswer status(std::string value) {
  return {Type::Status, 0, std::move(value)};
}
RedisAnswer unknown(Words command) {
  return {Type::Error, 0, "ERR the simulator does not know " + inQuotes(command[0])};
}

std::int64_t numberIn(std::string_view word) {
  return parseInteger(word).value_or(0);
}

}  // namespace

RedisKeys::Key* RedisKeys::find(std::string_view name) {
  const auto found = keys_.find(name);
  if (found == keys_.end()) return nullptr;
  if (found->second.expires > now_) return &found->second;
  keys_.erase(found);
  return nullptr;
}

template <class Value>
Value* RedisKeys::get(std::string_view name) {
  Key* key = find(name);
  return key != nullptr ? &std::get<Value>(key->value) : nullptr;
}

template <class Value>
Value& RedisKeys::getOrMake(std::string_view name) {
  if (auto* value = get<Value>(name)) return *value;
  return std::get<Value>(keys_.emplace(name, Key{Value{}}).first->second.value);
}

RedisAnswer RedisKeys::run(Words command, Time now) {
  now_ = now;
  if (command[0] == "PING") return status("PONG");
  if (command.size() < 2) return unknown(command);
  try {
    if (command[0].starts_with('H')) return runOnHash(command);
    if (command[0].starts_with('Z')) return runOnSortedSet(command);
    if (command[0] != "RPUSH") return runOnString(command);
    List& list = getOrMake<List>(command[1]);
    list.insert(list.end(), command.begin() + 2, command.end());
    return integer(std::ssize(list));
  } catch (const std::bad_variant_access&) {
    return {Type::Error, 0, "WRONGTYPE the key holds another kind of value"};
  }
}

std::optional<std::string> RedisKeys::popFront(std::string_view list, Time now) {
  now_ = now;
  auto* items = get<List>(list);
  if (items == nullptr) return {};
  std::string first = std::move(items->front());
  items->erase(items->begin());
  if (items->empty()) erase(list);
  return first;
}

RedisAnswer RedisKeys::set(Words command) {
  Time expires = Time::max();
  Key* old = find(command[1]);
  for (std::size_t i = 3; i < command.size(); ++i) {
    if (command[i] == "PX" && i + 1 < command.size()) {
      expires = now_ + 1ms * numberIn(command[++i]);
    } else if (command[i] != "NX") {
      return unknown(command.subspan(i));
    } else if (old != nullptr) {
      return {};
    }
  }
  (old != nullptr ? *old : keys_[std::string{command[1]}]) = {std::string{command[2]}, expires};
  return status("OK");
}

RedisAnswer RedisKeys::runOnString(Words command) {
  const std::string_view verb = command[0];
  if (verb == "SET" && command.size() >= 3) return set(command);
  if (verb == "GET" || (verb == "GETSET" && command.size() == 3)) {
    const auto* value = get<std::string>(command[1]);
    RedisAnswer old = value != nullptr ? text(*value) : RedisAnswer{};
    if (verb == "GETSET") set(command);
    return old;
  }
  if (verb != "INCR" && verb != "DECR") return runOnAnyKey(command);
  auto& value = getOrMake<std::string>(command[1]);
  const std::int64_t changed = numberIn(value) + (verb == "INCR" ? 1 : -1);
  value = std::to_string(changed);
  return integer(changed);
}

RedisAnswer RedisKeys::runOnAnyKey(Words command) {
  const std::string_view verb = command[0];
  if (verb == "DEL") {
    std::int64_t deleted = 0;
    for (const std::string_view name : command.subspan(1)) {
      if (find(name) == nullptr) continue;
      erase(name);
      ++deleted;
    }
    return integer(deleted);
  }
  Key* key = find(command[1]);
  if (verb == "TYPE") {
    constexpr std::array names{"string", "hash", "list", "zset"};
    return status(key != nullptr ? names[key->value.index()] : "none");
  }
  const bool expires = key != nullptr && key->expires != Time::max();
  if (verb == "PTTL") {
    if (key == nullptr) return integer(-2);
    return integer(expires ? (key->expires - now_) / 1ms : -1);
  }
  if (verb == "PERSIST") {
    if (expires) key->expires = Time::max();
    return integer(expires ? 1 : 0);
  }
  if (verb != "PEXPIRE" || command.size() != 3) return unknown(command);
  if (key != nullptr) key->expires = now_ + 1ms * numberIn(command[2]);
  return integer(key != nullptr ? 1 : 0);
}

RedisAnswer RedisKeys::runOnHash(Words command) {
  const std::string_view verb = command[0];
  if (verb == "HSET" && command.size() == 4) {
    Hash& hash = getOrMake<Hash>(command[1]);
    return integer(hash.insert_or_assign(std::string{command[2]}, command[3]).second ? 1 : 0);
  }
  auto* hash = get<Hash>(command[1]);
  if (verb == "HKEYS") {
    RedisAnswer fields{Type::Array};
    if (hash == nullptr) return fields;
    for (const auto& [field, value] : *hash) fields.items.push_back(text(field));
    return fields;
  }
  if ((verb != "HEXISTS" && verb != "HDEL") || command.size() != 3) return unknown(command);
  if (hash == nullptr || !hash->contains(command[2])) return integer(0);
  if (verb == "HDEL") hash->erase(hash->find(command[2]));
  if (hash->empty()) erase(command[1]);
  return integer(1);
}

RedisAnswer RedisKeys::runOnSortedSet(Words command) {
  const std::string_view verb = command[0];
  if (verb == "ZADD" && command.size() == 5 && command[2] == "NX") {
    auto& set = getOrMake<SortedSet>(command[1]);
    if (!set.members.emplace(command[4]).second) return integer(0);
    set.byScore.emplace(numberIn(command[3]), command[4]);
    return integer(1);
  }
  const bool listsAll =
      verb == "ZRANGE" && command.size() == 4 && command[2] == "0" && command[3] == "-1";
  if (!listsAll && verb != "ZPOPMIN") return unknown(command);
  RedisAnswer answer{Type::Array};
  auto* set = get<SortedSet>(command[1]);
  if (set == nullptr) return answer;
  if (listsAll) {
    for (const auto& [score, member] : set->byScore) answer.items.push_back(text(member));
    return answer;
  }
  const auto [score, member] = std::move(set->byScore.extract(set->byScore.begin()).value());
  answer.items = {text(member), text(std::to_string(score))};
  set->members.erase(member);
  if (set->members.empty()) erase(command[1]);
  return answer;
}

}  // namespace locklab::sim
