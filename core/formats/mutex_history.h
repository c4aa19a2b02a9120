#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/export.h"
#include "core/formats/source_text.h"
#include "core/scenario/duration.h"

namespace locklab {

/// What the clients of a Jepsen history did, in the file's order.
struct MutexHistory {
  enum class Function : std::uint8_t { Acquire, Release };
  enum class Result : std::uint8_t { Ok, Fail, Info, NoAnswer };

  struct Operation {
    /// Its place in `processes`.
    std::size_t process;
    Function function;
    Result result = Result::NoAnswer;
    /// The place in `entries` of its answer, if it has one.
    std::size_t answer = SIZE_MAX;
  };

  /// An invocation or its answer.
  struct Entry {
    std::size_t operation;
    /// Its `:index`, or else its position among all the file's maps.
    std::int64_t index;
    /// Never before the last entry's.
    Time at;
    /// Where it begins in the text.
    std::size_t offset;
  };

  bool isAnswer(std::size_t entry) const {
    return operations[entries[entry].operation].answer == entry;
  }

  /// As the file spells them.
  std::vector<std::string> processes;
  std::vector<Operation> operations;
  std::vector<Entry> entries;
};

/// Is told where each entry begins.
using OnEntry = std::function<void(std::size_t offset)>;

/// These throw InputError.
MutexHistory parseEdnHistory(const SourceText& file, const OnEntry& onEntry);
MutexHistory parseJsonHistory(const SourceText& file, const OnEntry& onEntry);

}  // namespace locklab
