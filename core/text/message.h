#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/scenario/scenario.h"

// The mark that lupdate looks for, spelt as Qt spells it, since core does not use Qt.
#ifndef QT_TRANSLATE_NOOP
#define QT_TRANSLATE_NOOP(scope, x) x
#endif

namespace locklab {

/// An English sentence from `phrases.h`, with %1 to %9 for its arguments. It is its own id.
struct Phrase {
  const char* english = "";
  bool operator==(const Phrase&) const = default;
};

/// Shown as a reading of the run's clock, "1.250 s", where a Duration is rounded for reading.
struct Moment {
  Time time;
  bool operator==(const Moment&) const = default;
};

struct Message;

/// A message within another.
struct Clause {
  explicit Clause(Message message);
  bool operator==(const Clause& other) const;

  std::shared_ptr<const Message> inner;
};

/// A string is a name or the server's own words, and is never translated.
using Argument = std::variant<std::int64_t, WorkerId, Moment, Duration, std::string, Clause>;

struct Message {
  Phrase phrase;
  std::vector<Argument> arguments{};
  bool operator==(const Message&) const = default;
};

/// One sentence after the other.
Message joined(Message first, Message second);

using Translate = std::function<std::string(const char* english)>;

/// In English unless `translate` is given.
std::string render(const Message& message, const Translate& translate = {});

/// "1.250 s".
std::string momentText(Time time);
/// Two or three digits and a unit: "2.5 s", "340 ms".
std::string roughText(Duration duration);

}  // namespace locklab
