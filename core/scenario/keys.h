#pragma once

#include <functional>
#include <span>

#include "core/scenario/scenario.h"
#include "core/scenario/words.h"

namespace locklab {

inline constexpr std::int32_t mostWorkers = 200'000;
inline constexpr std::int32_t mostLiveWorkers = 2'000;
/// Each is a process, and perhaps a JVM.
inline constexpr std::int32_t mostDrivenWorkers = 64;
inline constexpr std::int32_t mostScriptedWorkers = 10'000;
inline constexpr std::int32_t mostProcesses = 500;
inline constexpr std::int32_t mostStock = 1'000'000'000;
inline constexpr std::size_t mostLocks = 10'000;
inline constexpr std::size_t mostTakes = 16;
inline constexpr std::size_t longestLockName = 32;
inline constexpr std::int32_t mostPermits = 1'000;

/// One setting of a `Table`. Files, `--set` and the window's form all go through its text form.
template <class Table>
struct Key {
  std::string_view name;
  /// Completes "expected …".
  std::function<std::string()> expected;
  /// Free text, which is never a number or a boolean whatever it looks like.
  bool isText;
  /// A list in a file, and names with commas between them as text.
  bool isList;
  /// False if the text is not valid.
  std::function<bool(Table&, std::string_view)> parse;
  /// Nothing if the key is not set.
  std::function<std::optional<std::string>(const Table&)> print;

  /// Whether a file writes this text with no quotes, as a number or a boolean.
  bool isLiteral(std::string_view text) const {
    return !isText && (parseInteger(text) || text == "true" || text == "false");
  }
};

/// The keys of Scenario, WorkerException or Fault, in the order in which they are written.
template <class Table>
std::span<const Key<Table>> keysOf();

/// Throws InputError, with the nearest key as a hint.
template <class Table>
const Key<Table>& findKey(const Table& table, std::string_view name);

/// Sets a key from its text, noting `origin` for later errors. Throws InputError.
template <class Table>
void assign(Table& table, std::string_view key, std::string_view text, std::string_view origin);

/// The text of a key; empty if it is not set.
template <class Table>
std::string textOf(const Table& table, std::string_view key);

/// Like `assign`, but a number of requests replaces a duration and the reverse, and a key such as
/// "worker.3.latency" sets one worker's exception.
void overrideSetting(Scenario& scenario, std::string_view key, std::string_view text,
                     std::string_view origin);

}  // namespace locklab
