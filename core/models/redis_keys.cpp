#include "core/models/redis_keys.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace locklab {

RedisAnswer RedisKeys::run(const RedisVerbInfo& verb, Words command, Time now) {
  try {
    switch (verb.group) {
      case RedisVerbInfo::Group::AnyKey: return runOnAnyKey(verb.verb, command, now);
      case RedisVerbInfo::Group::String: return runOnString(verb.verb, command, now);
      case RedisVerbInfo::Group::Hash: return runOnHash(verb.verb, command);
      case RedisVerbInfo::Group::List: return runOnList(verb.verb, command);
      case RedisVerbInfo::Group::Set: return runOnSet(verb.verb, command);
      case RedisVerbInfo::Group::SortedSet: return runOnSortedSet(verb.verb, command);
      case RedisVerbInfo::Group::Server: break;
    }
    lack(command.front());
  } catch (const Refusal& refusal) {
    return {RedisAnswer::Type::Error, 0, refusal.error};
  }
}

void RedisKeys::lack(std::string_view word) {
  throw Refusal{"ERR the simulator does not know " + inQuotes(word) + ". Run it live."};
}

std::int64_t RedisKeys::integerIn(std::string_view word) {
  const std::optional<std::int64_t> number = parseInteger(word);
  if (!number) throw Refusal{"ERR value is not an integer or out of range"};
  return *number;
}

std::int64_t RedisKeys::addTo(std::string& number, std::int64_t by) {
  std::int64_t sum = 0;
  if (__builtin_add_overflow(integerIn(number), by, &sum))
    throw Refusal{"ERR increment or decrement would overflow"};
  number = std::to_string(sum);
  return sum;
}

std::pair<std::int64_t, std::int64_t> RedisKeys::placesIn(Words range, std::int64_t size) {
  const auto placeOf = [&](std::string_view word) {
    const std::int64_t index = std::clamp(integerIn(word), -size - 1, size);
    return index < 0 ? index + size : index;
  };
  const std::int64_t first = std::max<std::int64_t>(placeOf(range[0]), 0);
  return {first, std::clamp(placeOf(range[1]) + 1, first, size)};
}

bool RedisKeys::erase(std::string_view name) {
  const auto found = keys_.find(name);
  if (found == keys_.end()) return false;
  touchAll(name, found->second);
  keys_.erase(found);
  return true;
}

void RedisKeys::expire(Time now) {
  if (now < nextDeadline_) return;
  nextDeadline_ = Time::max();
  std::erase_if(keys_, [&](const auto& named) {
    const auto& [name, key] = named;
    if (key.deadline <= now) {
      touchAll(name, key);
      return true;
    }
    nextDeadline_ = std::min(nextDeadline_, key.deadline);
    return false;
  });
}

Time RedisKeys::deadlineOf(std::string_view key) const {
  const auto found = keys_.find(key);
  return found == keys_.end() ? Time::max() : found->second.deadline;
}

void RedisKeys::replaceWith(const RedisKeys& other) {
  for (const auto& [name, key] : keys_) touchAll(name, key);
  keys_ = other.keys_;
  nextDeadline_ = other.nextDeadline_;
  for (const auto& [name, key] : keys_) touchAll(name, key);
}

void RedisKeys::touch(std::string_view name, Form form, std::string_view member) {
  // A script sets a key and then its TTL, which is one change to all who look.
  const auto isSame = [&](const Touch& other) {
    return other.key == name && other.form == form && other.member == member;
  };
  if (std::ranges::none_of(touched_ | std::views::reverse | std::views::take(8), isSame))
    touched_.push_back({pool::String{name}, form, std::string{member}});
}

void RedisKeys::touchAll(std::string_view name, const Key& key) {
  if (const auto* hash = std::get_if<Hash>(&key.value)) {
    for (const auto& [field, value] : *hash) touch(name, key.form(), field);
  } else if (const auto* set = std::get_if<Set>(&key.value)) {
    for (const std::string& member : *set) touch(name, key.form(), member);
  } else if (const auto* sorted = std::get_if<SortedSet>(&key.value)) {
    for (const auto& [score, member] : sorted->ranked) touch(name, key.form(), member);
  } else {
    touch(name, key.form());
  }
}

std::optional<std::string> RedisKeys::contentOf(const Key& key, const Touch& touch) {
  // Far more than a history keeps. A value may have megabytes.
  constexpr std::size_t longestValue = 2'000;
  constexpr std::size_t longestList = 100;
  if (key.form() != touch.form) return {};
  if (const auto* value = std::get_if<std::string>(&key.value))
    return value->substr(0, longestValue);
  if (const auto* hash = std::get_if<Hash>(&key.value)) {
    const auto field = hash->find(touch.member);
    return field == hash->end() ? std::nullopt : std::optional{field->second};
  }
  if (const auto* set = std::get_if<Set>(&key.value))
    return set->contains(touch.member) ? std::optional<std::string>{""} : std::nullopt;
  if (const auto* sorted = std::get_if<SortedSet>(&key.value)) {
    const auto score = sorted->scores.find(touch.member);
    return score == sorted->scores.end() ? std::nullopt : std::optional{scoreText(score->second)};
  }
  std::string items;
  for (const std::string& item : std::get<List>(key.value)) {
    items += items.empty() ? item : ", " + item;
    if (items.size() > longestList) break;
  }
  return items;
}

void RedisKeys::report(Time now, Removal cause, const OnChange& tell) {
  for (const Touch& touch : touched_) {
    Change change{touch.key, touch.form};
    if (touch.form != Form::String && touch.form != Form::List) change.member = touch.member;
    const auto found = keys_.find(change.key);
    const std::optional<std::string> content =
        found == keys_.end() ? std::nullopt : contentOf(found->second, touch);
    if (!content) {
      change.removal = cause;
    } else if (change.content = *content; found->second.deadline != Time::max()) {
      change.lease = Lease::Ttl;
      change.ttl = found->second.deadline - now;
    }
    if (content && touch.form == Form::SortedSetMember) {
      const double left =
          std::get<SortedSet>(found->second.value).scores.find(touch.member)->second -
          1000 * toSeconds(now);
      if (std::abs(left) < INT32_MAX) change.untilScore = 1ms * std::llround(left);
    }
    tell(change);
  }
  touched_.clear();
}

}  // namespace locklab
