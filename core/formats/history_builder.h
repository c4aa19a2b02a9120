#pragma once

#include <map>

#include "core/formats/mutex_history.h"

namespace locklab {

/// Makes a MutexHistory of a file's entries, whatever their syntax. Throws InputError.
class HistoryBuilder {
 public:
  enum class Syntax : std::uint8_t { Edn, Json };

  /// One entry's values as the file spells them; empty where one is absent or null.
  struct Fields {
    std::size_t offset;
    std::string_view type, f, process, time, index;

    /// Null for a key that does not matter. `name` has no colon or quotes.
    std::string_view* find(std::string_view name);
  };

  HistoryBuilder(const SourceText& file, Syntax syntax) : file_(file), syntax_(syntax) {}

  void add(const Fields& fields);
  MutexHistory finish();

  [[noreturn]] void expected(std::size_t offset, std::string_view what,
                             std::string_view found) const;

 private:
  using Function = MutexHistory::Function;
  using Result = MutexHistory::Result;

  /// The name in a keyword: in JSON that is a string.
  std::string_view keywordIn(std::string_view value) const;
  std::string spelt(std::string_view keyword) const;
  std::size_t processOf(const Fields& fields);
  Function functionOf(const Fields& fields) const;
  std::optional<Result> resultOf(const Fields& fields) const;
  std::optional<std::int64_t> integerOf(const Fields& fields, std::string_view key,
                                        std::string_view text) const;
  std::size_t invoke(const Fields& fields, std::size_t process, Function function);
  std::size_t answer(const Fields& fields, std::size_t process, Function function, Result result);

  const SourceText& file_;
  Syntax syntax_;
  MutexHistory history_;
  std::map<std::string, std::size_t> processes_;
  /// Each process's operation that awaits its answer.
  std::vector<std::optional<std::size_t>> open_;
  std::int64_t position_ = 0;
};

}  // namespace locklab
