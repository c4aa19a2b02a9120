#pragma once

#include <string>

#include "core/runtime/port.h"

namespace locklab {

/// What came back from a statement.
struct SqlResult {
  std::uint64_t rowsMatched = 0;
  std::uint64_t insertId = 0;
  /// The cells of all rows, in order. NULL is empty.
  std::vector<std::string> cells{};
};

/// The statement for a call. It holds only numbers and names that the lab made itself.
/// `connection` is the one to kill, for SqlKill.
std::string statementFor(const Call& call, std::string_view runId, std::int64_t connection);

Reply replyFrom(const Call& call, const SqlResult& result);

}  // namespace locklab
