#pragma once

#include <map>
#include <string>

#include "core/protocol/redis_command.h"

/// What a script may send to Redis: data commands on the names that begin with its lock's key.
namespace locklab::script {

/// Why it may not use the name; empty if it may.
std::string objectionToName(std::string_view name, std::string_view lockKey);
/// The same for a command. What an EVAL does is left to its guards.
std::string objectionToCommand(const RedisCommand& command, std::string_view lockKey);

/// Holds the Lua of an EVAL to the same rules, and to a budget.
///
/// Redis cannot stop a script that has written, and gives it no hook. So a count is put into each
/// loop, function and concatenation, and `redis` is replaced by a table that checks each command.
class EvalGuard {
 public:
  /// `keyList` is the set of the run's keys, to which it adds those that the EVAL has not declared.
  /// Throws InputError, with no place in its text.
  RedisCommand guarded(const RedisCommand& eval, std::string_view lockKey,
                       std::string_view keyList);

 private:
  /// By the script, and the verbs among its arguments.
  std::map<std::string, std::string> scripts_;
  std::string lookedFor_;
  std::vector<std::string_view> words_;
};

}  // namespace locklab::script
