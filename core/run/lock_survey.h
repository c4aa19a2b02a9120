#pragma once

#include <functional>

#include "core/models/redis_keys.h"
#include "core/run/account.h"
#include "core/run/change_writer.h"
#include "core/run/survey.h"
#include "core/runtime/connection.h"

namespace locklab {

/// Reads all that a run keeps for its lock on a server that says nothing by itself.
class LockSurvey {
 public:
  using WorkerOf = std::function<WorkerId(std::int64_t session)>;

  LockSurvey(const RunHeader& run, const Account& account, WorkerOf workerOf)
      : run_(run), names_(run), account_(account), writer_(run), workerOf_(std::move(workerOf)) {}

  /// In a hurry it reads only the first few new znodes, of which a queue may have thousands.
  Task<> read(Connection& server, bool isInAHurry, Survey& survey);

 private:
  Task<> readKeys(Connection& server, Survey& survey);
  Task<> readChildren(Connection& server, std::string path, std::size_t& reads, Survey& survey);
  Task<> readDatabaseLocks(Connection& server, Survey& survey);
  Task<> readRows(Connection& server, Survey& survey);
  void add(const Change& change, Survey& survey);

  const RunHeader& run_;
  FullNames names_;
  const Account& account_;
  ChangeWriter writer_;
  WorkerOf workerOf_;
};

/// Answers with the server's time, and then the commands that would make the run's keys again. It
/// ends by publishing on `channel`, if there is one, which marks that moment in the replication
/// stream. With no prefix, it is of all keys.
RedisCommand dumpingKeys(std::string_view prefix, std::string_view channel = {});
/// From that answer.
RedisKeys keysIn(const RedisAnswer& dump, Time now);

}  // namespace locklab
