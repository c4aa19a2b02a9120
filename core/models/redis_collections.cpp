// The commands of RedisKeys on hashes, lists and sets.
#include <algorithm>

#include "core/models/redis_keys.h"

namespace locklab {

RedisAnswer RedisKeys::readHash(RedisVerb verb, Words command) {
  const Hash& hash = read<Hash>(command[1]);
  const auto valueOf = [&](std::string_view field) {
    const auto found = hash.find(field);
    return found == hash.end() ? RedisAnswer{} : text(found->second);
  };
  if (verb == RedisVerb::Hget) return valueOf(command[2]);
  if (verb == RedisVerb::Hexists) return integer(hash.contains(command[2]) ? 1 : 0);
  if (verb == RedisVerb::Hlen) return integer(std::ssize(hash));
  RedisAnswer list{RedisAnswer::Type::Array};
  if (verb == RedisVerb::Hmget) {
    for (const std::string_view field : command.subspan(2)) list.items.push_back(valueOf(field));
    return list;
  }
  for (const auto& [field, value] : hash) {
    if (verb != RedisVerb::Hvals) list.items.push_back(text(field));
    if (verb != RedisVerb::Hkeys) list.items.push_back(text(value));
  }
  return list;
}

RedisAnswer RedisKeys::runOnHash(RedisVerb verb, Words command) {
  const std::string_view name = command[1];
  std::int64_t count = 0;
  switch (verb) {
    case RedisVerb::HsetNx:
      if (read<Hash>(name).contains(command[2])) return integer(0);
      [[fallthrough]];
    case RedisVerb::Hset:
    case RedisVerb::Hmset:
      if (command.size() % 2 != 0)
        throw Refusal{"ERR wrong number of arguments for 'hset' command"};
      for (std::size_t i = 2; i < command.size(); i += 2) {
        count +=
            findOrMake<Hash>(name).insert_or_assign(std::string{command[i]}, command[i + 1]).second
                ? 1
                : 0;
        touch(name, Form::HashField, command[i]);
      }
      return verb == RedisVerb::Hmset ? status("OK") : integer(count);
    case RedisVerb::HincrBy:
      count = integerIn(command[3]);
      count = addTo(findOrMake<Hash>(name).try_emplace(std::string{command[2]}, "0").first->second,
                    count);
      touch(name, Form::HashField, command[2]);
      return integer(count);
    case RedisVerb::Hdel:
      for (const std::string_view field : command.subspan(2)) {
        if (!read<Hash>(name).contains(field)) continue;
        find<Hash>(name)->erase(std::string{field});
        touch(name, Form::HashField, field);
        ++count;
      }
      eraseIfEmpty<Hash>(name);
      return integer(count);
    default: return readHash(verb, command);
  }
}

RedisAnswer RedisKeys::removeFromList(Words command) {
  const std::int64_t wanted = std::max(integerIn(command[2]), -INT64_MAX);
  auto* list = find<List>(command[1]);
  if (list == nullptr) return integer(0);
  std::int64_t removed = 0;
  if (wanted < 0) std::ranges::reverse(*list);
  std::erase_if(*list, [&](const std::string& item) {
    const bool goes = item == command[3] && (wanted == 0 || removed < std::abs(wanted));
    removed += goes ? 1 : 0;
    return goes;
  });
  if (wanted < 0) std::ranges::reverse(*list);
  if (removed > 0) touch(command[1], Form::List);
  eraseIfEmpty<List>(command[1]);
  return integer(removed);
}

RedisAnswer RedisKeys::popFromList(RedisVerb verb, Words command) {
  const std::int64_t count = command.size() > 2 ? integerIn(command[2]) : 1;
  if (count < 0 || command.size() > 3) throw Refusal{"ERR value is out of range, must be positive"};
  auto* list = find<List>(command[1]);
  if (list == nullptr) return {};
  const auto pop = [&] {
    const auto place = verb == RedisVerb::Lpop ? list->begin() : std::prev(list->end());
    RedisAnswer item = text(std::move(*place));
    list->erase(place);
    return item;
  };
  RedisAnswer popped = command.size() == 2 ? pop() : RedisAnswer{RedisAnswer::Type::Array};
  while (command.size() > 2 && !list->empty() && std::ssize(popped.items) < count)
    popped.items.push_back(pop());
  if (count > 0) touch(command[1], Form::List);
  eraseIfEmpty<List>(command[1]);
  return popped;
}

RedisAnswer RedisKeys::runOnList(RedisVerb verb, Words command) {
  const std::string_view name = command[1];
  if (verb == RedisVerb::Lrem) return removeFromList(command);
  if (verb == RedisVerb::Lpush || verb == RedisVerb::Rpush) {
    List& list = findOrMake<List>(name);
    for (const std::string_view item : command.subspan(2))
      list.emplace(verb == RedisVerb::Lpush ? list.begin() : list.end(), item);
    touch(name, Form::List);
    return integer(std::ssize(list));
  }
  if (verb == RedisVerb::Lpop || verb == RedisVerb::Rpop) return popFromList(verb, command);
  if (verb == RedisVerb::Ltrim) {
    const auto [first, end] = placesIn(command.subspan(2), std::ssize(read<List>(name)));
    if (auto* list = find<List>(name)) {
      *list = List(list->begin() + first, list->begin() + end);
      touch(name, Form::List);
    }
    eraseIfEmpty<List>(name);
    return status("OK");
  }
  const List& list = read<List>(name);
  if (verb == RedisVerb::Llen) return integer(std::ssize(list));
  if (verb == RedisVerb::Lpos) {
    if (command.size() > 3) lack(command[3]);
    const auto found = std::ranges::find(list, command[2]);
    return found == list.end() ? RedisAnswer{} : integer(found - list.begin());
  }
  if (verb == RedisVerb::Lindex) {
    const std::int64_t index = integerIn(command[2]);
    const std::int64_t place = index < 0 ? index + std::ssize(list) : index;
    return place >= 0 && place < std::ssize(list) ? text(list[place]) : RedisAnswer{};
  }
  RedisAnswer items{RedisAnswer::Type::Array};
  for (auto [place, end] = placesIn(command.subspan(2), std::ssize(list)); place < end; ++place)
    items.items.push_back(text(list[place]));
  return items;
}

RedisAnswer RedisKeys::runOnSet(RedisVerb verb, Words command) {
  const std::string_view name = command[1];
  if (verb == RedisVerb::Sadd || verb == RedisVerb::Srem) {
    std::int64_t count = 0;
    Set& set = findOrMake<Set>(name);
    for (const std::string_view member : command.subspan(2)) {
      if (verb == RedisVerb::Sadd ? !set.emplace(member).second
                                  : set.erase(std::string{member}) == 0)
        continue;
      touch(name, Form::SetMember, member);
      ++count;
    }
    eraseIfEmpty<Set>(name);
    return integer(count);
  }
  const Set& set = read<Set>(name);
  if (verb == RedisVerb::SisMember) return integer(set.contains(command[2]) ? 1 : 0);
  if (verb == RedisVerb::Scard) return integer(std::ssize(set));
  RedisAnswer members{RedisAnswer::Type::Array};
  for (const std::string& member : set) members.items.push_back(text(member));
  return members;
}

}  // namespace locklab
