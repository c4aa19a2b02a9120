#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace locklab {

using Words = std::span<const std::string_view>;

std::string_view trimmed(std::string_view text);
/// Trimmed and in lower case: the form in which names are compared.
std::string folded(std::string_view text);
/// The parts of "a, b, c", each folded unless it is the path of a script.
std::vector<std::string> splitAtCommas(std::string_view text);

/// The number that makes up all of `text`.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// "a, b or c".
std::string listOf(Words words);
/// ` Did you mean "x"?` for the word nearest to `typed`, or nothing if none is near.
std::string suggestion(std::string_view typed, Words words);
/// `text` in quotes, shortened and with control characters escaped, for an error message.
std::string inQuotes(std::string_view text);
/// `text` with a space for each control character, so that it cannot drive a terminal.
std::string withoutControls(std::string_view text);

/// `text` as a field of a CSV file, which no spreadsheet takes for a formula.
std::string csvCell(std::string text);

/// Throws InputError for a file that was saved as UTF-16, so that no message quotes its bytes.
void checkIsNotUtf16(std::string_view text, const std::string& source);

}  // namespace locklab
