#include "core/text/message.h"

#include <fmt/core.h>

namespace locklab {
namespace {

struct ArgumentText {
  std::string operator()(std::int64_t count) const { return std::to_string(count); }
  std::string operator()(WorkerId id) const { return std::to_string(number(id)); }
  std::string operator()(Moment moment) const { return momentText(moment.time); }
  std::string operator()(Duration duration) const { return roughText(duration); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const Clause& clause) const { return render(*clause.inner, translate); }

  const Translate& translate;
};

}  // namespace

Clause::Clause(Message message) : inner(std::make_shared<const Message>(std::move(message))) {}

bool Clause::operator==(const Clause& other) const {
  return *inner == *other.inner;
}

Message joined(Message first, Message second) {
  static constexpr Phrase both{"%1 %2"};
  return {both, {Clause{std::move(first)}, Clause{std::move(second)}}};
}

std::string render(const Message& message, const Translate& translate) {
  const std::string pattern =
      translate ? translate(message.phrase.english) : message.phrase.english;
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const auto argument = static_cast<std::size_t>(pattern[i + 1] - '1');
    if (pattern[i] == '%' && argument < message.arguments.size()) {
      text += std::visit(ArgumentText{translate}, message.arguments[argument]);
      ++i;
    } else {
      text += pattern[i];
    }
  }
  return text;
}

std::string momentText(Time time) {
  return fmt::format("{:.3f} s", toSeconds(time));
}

std::string roughText(Duration duration) {
  const double seconds = toSeconds(duration);
  const auto [amount, unit] = seconds >= 0.9995      ? std::pair{seconds, "s"}
                              : seconds >= 0.0009995 ? std::pair{seconds * 1e3, "ms"}
                                                     : std::pair{seconds * 1e6, "µs"};
  std::string digits = fmt::format("{:.{}f}", amount, amount < 10 ? 1 : 0);
  if (digits.ends_with(".0")) digits.resize(digits.size() - 2);
  return digits + " " + unit;
}

}  // namespace locklab
