#include "core/formats/json_text.h"

#include <algorithm>

namespace locklab {
namespace {

// The length of the UTF-8 sequence that `text` begins with, or 0 if it is malformed.
std::size_t sequenceLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  // These bounds rule out overlong forms, surrogates and whatever lies beyond Unicode.
  const auto second = static_cast<unsigned char>(text[1]);
  if ((lead == 0xe0 && second < 0xa0) || (lead == 0xed && second > 0x9f) ||
      (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second > 0x8f)) {
    return 0;
  }
  const auto continues = [](unsigned char byte) { return (byte & 0xc0) == 0x80; };
  return std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 0;
}

}  // namespace

std::string jsonString(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json;
  json.reserve(text.size() + 2);
  json += '"';
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const std::size_t length = byte < 0x80 ? 1 : sequenceLength(text);
    if (byte < ' ') {
      json += {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 0xf]};
    } else if (length == 1) {
      if (byte == '"' || byte == '\\') json += '\\';
      json += text.front();
    } else {
      json += length == 0 ? "\uFFFD" : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  json += '"';
  return json;
}

}  // namespace locklab
