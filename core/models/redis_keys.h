#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "core/models/change.h"
#include "core/protocol/pool.h"
#include "core/protocol/reply.h"
#include "core/scenario/words.h"

namespace locklab {

/// Redis's data and the commands on it, as plain data. The simulator serves it, and the lab keeps
/// a copy of a real server in it. Times count from 1970, as Redis's do.
class RedisKeys {
 public:
  /// Keys expire only by `expire`. What this model lacks gets an error that says so.
  RedisAnswer run(const RedisVerbInfo& verb, Words command, Time now);

  /// No key's deadline is before this.
  Time nextDeadline() const { return nextDeadline_; }
  /// Removes the keys whose deadline is `now` or earlier.
  void expire(Time now);
  /// `Time::max()` if it has none, or is missing.
  Time deadlineOf(std::string_view key) const;
  /// As after a restart or a failover.
  void replaceWith(const RedisKeys& other);

  bool isTouched() const { return !touched_.empty(); }
  /// Tells how each item now stands that has been touched since the last report.
  void report(Time now, Removal cause, const OnChange& tell);

  auto fields() const { return std::tie(keys_); }

 private:
  using Hash = std::map<std::string, std::string, std::less<>>;
  using Set = std::set<std::string, std::less<>>;
  using List = std::deque<std::string>;
  struct SortedSet {
    auto fields() const { return std::tie(scores); }
    bool empty() const { return scores.empty(); }

    std::map<std::string, double, std::less<>> scores;
    std::set<std::pair<double, std::string>> ranked;
  };
  // NOLINTNEXTLINE(bugprone-exception-escape): to move a deque may allocate.
  struct Key {
    auto fields() const { return std::tie(value, deadline); }
    Form form() const { return static_cast<Form>(value.index()); }

    /// In the order of Form.
    std::variant<std::string, Hash, Set, SortedSet, List> value;
    Time deadline = Time::max();
  };
  struct Touch {
    pool::String key;
    Form form;
    std::string member;
  };
  /// Unwinds a command to its error.
  struct Refusal {
    std::string error;
  };

  static RedisAnswer integer(std::int64_t value) { return {RedisAnswer::Type::Integer, value}; }
  static RedisAnswer text(std::string value) {
    return {RedisAnswer::Type::Text, 0, std::move(value)};
  }
  static RedisAnswer status(const char* value) { return {RedisAnswer::Type::Status, 0, value}; }
  static std::int64_t integerIn(std::string_view word);
  /// From and to as Redis counts them, as the places of the first and of the one past the last.
  static std::pair<std::int64_t, std::int64_t> placesIn(Words range, std::int64_t size);
  static std::int64_t addTo(std::string& number, std::int64_t by);
  [[noreturn]] static void lack(std::string_view word);

  /// Null if the key is missing. These refuse a key of another type.
  template <class Value>
  Value* find(std::string_view name) {
    const auto found = keys_.find(name);
    if (found == keys_.end()) return nullptr;
    if (auto* value = std::get_if<Value>(&found->second.value)) return value;
    throw Refusal{"WRONGTYPE Operation against a key holding the wrong kind of value"};
  }
  template <class Value>
  Value& findOrMake(std::string_view name) {
    if (auto* value = find<Value>(name)) return *value;
    return std::get<Value>(keys_.emplace(name, Key{Value{}}).first->second.value);
  }
  /// For the commands that take a missing key for an empty one.
  template <class Value>
  const Value& read(std::string_view name) {
    static const Value none;
    const Value* value = find<Value>(name);
    return value != nullptr ? *value : none;
  }
  template <class Value>
  void eraseIfEmpty(std::string_view name) {
    if (const Value* value = find<Value>(name); value != nullptr && value->empty()) erase(name);
  }

  bool erase(std::string_view name);
  void touch(std::string_view name, Form form, std::string_view member = {});
  void touchAll(std::string_view name, const Key& key);
  static std::optional<std::string> contentOf(const Key& key, const Touch& touch);

  // redis_strings.cpp
  RedisAnswer runOnAnyKey(RedisVerb verb, Words command, Time now);
  RedisAnswer setDeadline(Words command, Time deadline, Time now);
  RedisAnswer runOnString(RedisVerb verb, Words command, Time now);
  RedisAnswer get(std::string_view name);
  RedisAnswer set(Words command, Time now);
  void put(std::string_view name, std::string_view value, Time deadline);
  // redis_collections.cpp
  RedisAnswer runOnHash(RedisVerb verb, Words command);
  RedisAnswer readHash(RedisVerb verb, Words command);
  RedisAnswer runOnList(RedisVerb verb, Words command);
  RedisAnswer popFromList(RedisVerb verb, Words command);
  RedisAnswer removeFromList(Words command);
  RedisAnswer runOnSet(RedisVerb verb, Words command);
  // redis_sorted_sets.cpp
  RedisAnswer runOnSortedSet(RedisVerb verb, Words command);
  RedisAnswer addScores(Words command);
  RedisAnswer listScores(RedisVerb verb, Words command);
  void setScore(std::string_view name, std::string_view member, double score);
  bool removeScore(std::string_view name, std::string_view member);

  std::map<std::string, Key, std::less<>> keys_;
  Time nextDeadline_ = Time::max();
  std::vector<Touch> touched_;
};

/// As Redis prints it.
std::string scoreText(double score);

}  // namespace locklab
