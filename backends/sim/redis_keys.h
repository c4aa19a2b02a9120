#pragma once

#include <map>
#include <set>
#include <variant>

#include "backends/resp/resp.h"

namespace locklab::sim {

/// Redis's data, with the commands and options that LockLab uses. Any other is an error.
class RedisKeys {
 public:
  RedisAnswer run(Words command, Time now);
  std::optional<std::string> popFront(std::string_view list, Time now);

 private:
  using Hash = std::map<std::string, std::string, std::less<>>;
  using List = std::vector<std::string>;
  struct SortedSet {
    std::set<std::pair<std::int64_t, std::string>> byScore;
    std::set<std::string, std::less<>> members;
  };
  struct Key {
    std::variant<std::string, Hash, List, SortedSet> value;
    Time expires = Time::max();
  };

  Key* find(std::string_view name);
  /// Null if the key is missing. These throw std::bad_variant_access if it has another type.
  template <class Value>
  Value* get(std::string_view name);
  template <class Value>
  Value& getOrMake(std::string_view name);
  void erase(std::string_view name) { keys_.erase(keys_.find(name)); }

  RedisAnswer runOnString(Words command);
  RedisAnswer runOnHash(Words command);
  RedisAnswer runOnSortedSet(Words command);
  RedisAnswer runOnAnyKey(Words command);
  RedisAnswer set(Words command);

  std::map<std::string, Key, std::less<>> keys_;
  Time now_{};
};

}  // namespace locklab::sim
