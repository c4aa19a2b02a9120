// The commands of RedisKeys on strings, and on keys of any type.
#include <algorithm>
#include <array>

#include "core/models/redis_keys.h"

namespace locklab {
namespace {

// Far beyond any run, and still within a Time.
constexpr Duration furthestDeadline = std::chrono::years{100};

Duration times(std::int64_t count, Duration unit) {
  return unit * std::clamp(count, -(furthestDeadline / unit), furthestDeadline / unit);
}

}  // namespace

RedisAnswer RedisKeys::setDeadline(Words command, Time deadline, Time now) {
  const Time old = deadlineOf(command[1]);
  for (const std::string_view option : command.subspan(3)) {
    const bool isMet = isOption(option, "NX")   ? old == Time::max()
                       : isOption(option, "XX") ? old != Time::max()
                       : isOption(option, "GT") ? deadline > old
                       : isOption(option, "LT") ? deadline < old
                                                : throw Refusal{"ERR Unsupported option"};
    if (!isMet) return integer(0);
  }
  if (deadline <= now) return integer(erase(command[1]) ? 1 : 0);
  const auto found = keys_.find(command[1]);
  if (found == keys_.end()) return integer(0);
  found->second.deadline = deadline;
  nextDeadline_ = std::min(nextDeadline_, deadline);
  touchAll(command[1], found->second);
  return integer(1);
}

RedisAnswer RedisKeys::runOnAnyKey(RedisVerb verb, Words command, Time now) {
  const Words names = command.subspan(1);
  switch (verb) {
    case RedisVerb::Del:
    case RedisVerb::Unlink:
      return integer(
          std::ranges::count_if(names, [&](std::string_view name) { return erase(name); }));
    case RedisVerb::Exists:
      return integer(std::ranges::count_if(
          names, [&](std::string_view name) { return keys_.contains(name); }));
    case RedisVerb::Expire:
      return setDeadline(command, now + times(integerIn(command[2]), 1s), now);
    case RedisVerb::Pexpire:
      return setDeadline(command, now + times(integerIn(command[2]), 1ms), now);
    case RedisVerb::ExpireAt: return setDeadline(command, times(integerIn(command[2]), 1s), now);
    case RedisVerb::PexpireAt: return setDeadline(command, times(integerIn(command[2]), 1ms), now);
    default: break;
  }
  const auto found = keys_.find(command[1]);
  const Time deadline = deadlineOf(command[1]);
  if (verb == RedisVerb::Type) {
    constexpr std::array types{"string", "hash", "set", "zset", "list"};
    return status(found == keys_.end() ? "none" : types[found->second.value.index()]);
  }
  if (verb == RedisVerb::Persist) {
    if (deadline == Time::max()) return integer(0);
    found->second.deadline = Time::max();
    touchAll(command[1], found->second);
    return integer(1);
  }
  if (deadline == Time::max()) return integer(found == keys_.end() ? -2 : -1);
  return integer(verb == RedisVerb::Pttl ? (deadline - now) / 1ms : (deadline - now + 500ms) / 1s);
}

RedisAnswer RedisKeys::get(std::string_view name) {
  const auto* value = find<std::string>(name);
  return value != nullptr ? text(*value) : RedisAnswer{};
}

void RedisKeys::put(std::string_view name, std::string_view value, Time deadline) {
  auto place = keys_.find(name);
  if (place == keys_.end()) place = keys_.emplace(name, Key{}).first;
  Key& key = place->second;
  if (key.form() != Form::String) {
    touchAll(name, key);
    key = {};
  }
  std::get<std::string>(key.value) = value;
  key.deadline = deadline;
  nextDeadline_ = std::min(nextDeadline_, deadline);
  touch(name, Form::String);
}

RedisAnswer RedisKeys::set(Words command, Time now) {
  const bool exists = keys_.contains(command[1]);
  Time deadline = Time::max();
  bool isAllowed = true;
  bool givesOld = false;
  for (std::size_t i = 3; i < command.size(); ++i) {
    const std::string_view option = command[i];
    const bool isInMs = isOption(option, "PX") || isOption(option, "PXAT");
    if (isOption(option, "NX") || isOption(option, "XX")) {
      isAllowed = exists == isOption(option, "XX");
    } else if ((isInMs || isOption(option, "EX") || isOption(option, "EXAT")) &&
               i + 1 < command.size()) {
      const std::int64_t count = integerIn(command[++i]);
      if (count <= 0) throw Refusal{"ERR invalid expire time in 'set' command"};
      deadline = (option.size() == 2 ? now : Time{}) + times(count, isInMs ? Duration{1ms} : 1s);
    } else if (isOption(option, "KEEPTTL")) {
      deadline = deadlineOf(command[1]);
    } else if (isOption(option, "GET")) {
      givesOld = true;
    } else {
      throw Refusal{"ERR syntax error"};
    }
  }
  RedisAnswer answer = givesOld ? get(command[1]) : isAllowed ? status("OK") : RedisAnswer{};
  if (isAllowed) put(command[1], command[2], deadline);
  return answer;
}

RedisAnswer RedisKeys::runOnString(RedisVerb verb, Words command, Time now) {
  using Line = std::array<std::string_view, 5>;
  const std::string_view name = command[1];
  switch (verb) {
    case RedisVerb::Get: return get(name);
    case RedisVerb::Set: return set(command, now);
    case RedisVerb::SetEx: return set(Line{"SET", name, command[3], "EX", command[2]}, now);
    case RedisVerb::PsetEx: return set(Line{"SET", name, command[3], "PX", command[2]}, now);
    case RedisVerb::SetNx:
      if (keys_.contains(name)) return integer(0);
      put(name, command[2], Time::max());
      return integer(1);
    case RedisVerb::GetSet:
    case RedisVerb::GetDel: {
      RedisAnswer old = get(name);
      verb == RedisVerb::GetSet ? put(name, command[2], Time::max()) : void(erase(name));
      return old;
    }
    case RedisVerb::Mget: {
      RedisAnswer values{RedisAnswer::Type::Array};
      for (const std::string_view each : command.subspan(1)) {
        const auto found = keys_.find(each);
        values.items.push_back(found != keys_.end() && found->second.form() == Form::String
                                   ? get(each)
                                   : RedisAnswer{});
      }
      return values;
    }
    case RedisVerb::Mset:
    case RedisVerb::MsetNx:
      if (command.size() % 2 == 0)
        throw Refusal{"ERR wrong number of arguments for 'mset' command"};
      for (std::size_t i = 1; verb == RedisVerb::MsetNx && i < command.size(); i += 2) {
        if (keys_.contains(command[i])) return integer(0);
      }
      for (std::size_t i = 1; i < command.size(); i += 2)
        put(command[i], command[i + 1], Time::max());
      return verb == RedisVerb::Mset ? status("OK") : integer(1);
    case RedisVerb::Strlen: return integer(std::ssize(read<std::string>(name)));
    case RedisVerb::Append: {
      const std::string& value = findOrMake<std::string>(name) += command[2];
      touch(name, Form::String);
      return integer(std::ssize(value));
    }
    default: break;
  }
  const std::int64_t step = command.size() > 2 ? std::max(integerIn(command[2]), -INT64_MAX) : 1;
  if (!keys_.contains(name)) put(name, "0", Time::max());
  const std::int64_t sum =
      addTo(*find<std::string>(name),
            verb == RedisVerb::Incr || verb == RedisVerb::IncrBy ? step : -step);
  touch(name, Form::String);
  return integer(sum);
}

}  // namespace locklab
