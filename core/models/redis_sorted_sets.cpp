// The commands of RedisKeys on sorted sets.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/models/redis_keys.h"

namespace locklab {
namespace {

std::optional<double> parseScore(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double score = 0;
  const auto [rest, error] = std::from_chars(word.begin(), word.end(), score);
  if (error != std::errc{} || rest != word.end() || std::isnan(score)) return {};
  return score;
}

/// One end of a range of scores. After "(" it is left out, so the range ends just short of it.
std::optional<double> parseBound(std::string_view word, double inwards) {
  if (!word.starts_with('(')) return parseScore(word);
  const std::optional<double> score = parseScore(word.substr(1));
  return score ? std::optional{std::nextafter(*score, inwards)} : std::nullopt;
}

}  // namespace

std::string scoreText(double score) {
  const bool isWhole = std::abs(score) < 1e15 && score == std::floor(score);
  return isWhole ? std::to_string(static_cast<std::int64_t>(score)) : fmt::format("{:.17g}", score);
}

void RedisKeys::setScore(std::string_view name, std::string_view member, double score) {
  auto& set = findOrMake<SortedSet>(name);
  const auto [place, isNew] = set.scores.try_emplace(std::string{member}, score);
  if (!isNew) set.ranked.erase({std::exchange(place->second, score), place->first});
  set.ranked.emplace(score, member);
  touch(name, Form::SortedSetMember, member);
}

bool RedisKeys::removeScore(std::string_view name, std::string_view member) {
  auto* set = find<SortedSet>(name);
  if (set == nullptr) return false;
  const auto place = set->scores.find(member);
  if (place == set->scores.end()) return false;
  touch(name, Form::SortedSetMember, member);
  set->ranked.erase({place->second, place->first});
  set->scores.erase(place);
  if (set->empty()) erase(name);
  return true;
}

RedisAnswer RedisKeys::addScores(Words command) {
  Words pairs = command.subspan(2);
  const auto takes = [&](std::string_view option) {
    const bool isThere = !pairs.empty() && isOption(pairs.front(), option);
    if (isThere) pairs = pairs.subspan(1);
    return isThere;
  };
  const bool addsOnly = takes("NX");
  const bool updatesOnly = !addsOnly && takes("XX");
  const bool onlyRaises = !addsOnly && takes("GT");
  const bool onlyLowers = !addsOnly && !onlyRaises && takes("LT");
  const bool countsChanges = takes("CH");
  for (const std::string_view option : {"NX", "XX", "GT", "LT", "CH", "INCR"}) {
    if (takes(option)) lack(option);
  }
  if (pairs.empty() || pairs.size() % 2 != 0) throw Refusal{"ERR syntax error"};
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    if (!parseScore(pairs[i])) throw Refusal{"ERR value is not a valid float"};
  }
  std::int64_t added = 0;
  for (; !pairs.empty(); pairs = pairs.subspan(2)) {
    const auto& scores = read<SortedSet>(command[1]).scores;
    const auto old = scores.find(pairs[1]);
    const bool isThere = old != scores.end();
    const double score = *parseScore(pairs[0]);
    if (isThere ? addsOnly || (onlyRaises && score <= old->second) ||
                      (onlyLowers && score >= old->second)
                : updatesOnly)
      continue;
    added += !isThere || (countsChanges && score != old->second) ? 1 : 0;
    setScore(command[1], pairs[1], score);
  }
  return integer(added);
}

// The members that a command picks by rank or by score, with their scores if it asks for them.
RedisAnswer RedisKeys::listScores(RedisVerb verb, Words command) {
  const auto& ranked = read<SortedSet>(command[1]).ranked;
  RedisAnswer list{RedisAnswer::Type::Array};
  bool withScores = verb == RedisVerb::ZpopMin || verb == RedisVerb::ZpopMax;
  const auto add = [&](auto&& members) {
    for (const auto& [score, member] : members) {
      list.items.push_back(text(member));
      if (withScores) list.items.push_back(text(scoreText(score)));
    }
    return std::move(list);
  };
  if (withScores) {
    const std::int64_t count = command.size() > 2 ? integerIn(command[2]) : 1;
    if (count < 0) throw Refusal{"ERR value is out of range, must be positive"};
    return verb == RedisVerb::ZpopMin ? add(ranked | std::views::take(count))
                                      : add(ranked | std::views::reverse | std::views::take(count));
  }
  const bool isByRank = verb == RedisVerb::Zrange || verb == RedisVerb::ZrevRange ||
                        verb == RedisVerb::ZremRangeByRank;
  std::int64_t skipped = 0;
  std::int64_t most = std::ssize(ranked);
  for (Words options = command.subspan(4); !options.empty(); options = options.subspan(1)) {
    if (isOption(options[0], "WITHSCORES")) {
      withScores = true;
    } else if (isOption(options[0], "LIMIT") && options.size() >= 3 && !isByRank) {
      skipped = integerIn(options[1]) < 0 ? std::ssize(ranked) : integerIn(options[1]);
      if (integerIn(options[2]) >= 0) most = integerIn(options[2]);
      options = options.subspan(2);
    } else {
      lack(options[0]);
    }
  }
  if (isByRank) {
    const auto [first, end] = placesIn(command.subspan(2), std::ssize(ranked));
    const auto picked = std::views::drop(first) | std::views::take(end - first);
    return verb == RedisVerb::ZrevRange ? add(ranked | std::views::reverse | picked)
                                        : add(ranked | picked);
  }
  const std::optional<double> low = parseBound(command[2], HUGE_VAL);
  const std::optional<double> high = parseBound(command[3], -HUGE_VAL);
  if (!low || !high) throw Refusal{"ERR min or max is not a float"};
  return add(std::ranges::subrange(ranked.lower_bound({*low, ""}), ranked.end()) |
             std::views::take_while([&](const auto& scored) { return scored.first <= *high; }) |
             std::views::drop(skipped) | std::views::take(most));
}

RedisAnswer RedisKeys::runOnSortedSet(RedisVerb verb, Words command) {
  const std::string_view name = command[1];
  const auto& [scores, ranked] = read<SortedSet>(name);
  switch (verb) {
    case RedisVerb::Zadd: return addScores(command);
    case RedisVerb::Zcard: return integer(std::ssize(scores));
    case RedisVerb::Zrem:
      return integer(std::ranges::count_if(
          command.subspan(2), [&](std::string_view member) { return removeScore(name, member); }));
    case RedisVerb::Zscore:
    case RedisVerb::Zrank: {
      const auto found = scores.find(command[2]);
      if (found == scores.end()) return {};
      if (verb == RedisVerb::Zscore) return text(scoreText(found->second));
      return integer(std::distance(ranked.begin(), ranked.find({found->second, found->first})));
    }
    case RedisVerb::ZincrBy: {
      const auto found = scores.find(command[3]);
      const double score =
          parseScore(command[2]).value_or(NAN) + (found == scores.end() ? 0 : found->second);
      if (std::isnan(score)) throw Refusal{"ERR value is not a valid float"};
      setScore(name, command[3], score);
      return text(scoreText(score));
    }
    default: break;
  }
  RedisAnswer picked = listScores(verb, command);
  const bool pops = verb == RedisVerb::ZpopMin || verb == RedisVerb::ZpopMax;
  const bool removes = verb == RedisVerb::ZremRangeByScore || verb == RedisVerb::ZremRangeByRank;
  for (std::size_t i = 0; (pops || removes) && i < picked.items.size(); i += pops ? 2 : 1)
    removeScore(name, picked.items[i].text);
  return removes || verb == RedisVerb::Zcount ? integer(std::ssize(picked.items)) : picked;
}

}  // namespace locklab
