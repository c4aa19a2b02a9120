#include "core/scenario/errors.h"
#include "tests/formats/fuzz/exercise.h"

using namespace locklab;

namespace {

// Makes a well-formed history of any bytes, which mutating text seldom does.
std::string historyOf(std::string_view bytes) {
  constexpr std::array answers{"ok", "ok", "fail", "info"};
  std::array<const char*, 8> open{};
  std::string text = "[";
  for (const unsigned char byte : bytes) {
    const char*& pending = open[byte % 8];
    const char* f = pending != nullptr ? pending : (byte & 8) != 0 ? "acquire" : "release";
    text += std::string{"{:type :"} + (pending != nullptr ? answers[byte / 16 % 4] : "invoke") +
            " :f :" + f + " :process " + std::to_string(byte % 8) + "}";
    pending = pending != nullptr ? nullptr : f;
  }
  return text + "]";
}

std::optional<JepsenHistory> read(std::string_view input) {
  if (input.starts_with('!')) return readJepsenText(historyOf(input.substr(1, 64)), "fuzz.edn");
  try {
    return readJepsenText(input, "fuzz.edn");
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto history = read({reinterpret_cast<const char*>(data), size});
  if (!history) return 0;
  test::require(!toJson(*history).empty() && !toText(*history).empty(), "a history has a report");
  RunRecord record{history->header};
  for (const Event& event : history->events) record.append(event);
  test::require(
      history->exclusion == Verdict::Violated || record.analysis().exclusion().mostHolders() < 2,
      "holds overlap only in a violation");
  // The exports take far longer than the reader, which is what this target is for.
  if (size % 8 == 0) test::exercise(record);
  return 0;
}
