#include "core/history/request_id.h"

#include <fmt/compile.h>

#include <array>
#include <cctype>
#include <charconv>

namespace locklab {

std::string toText(RequestId id) {
  if (id.worker == WorkerId::None) return "?";
  std::array<char, sizeof "w-2147483648-4294967295"> text{};
  return {text.data(),
          fmt::format_to(text.data(), FMT_COMPILE("w{}-{}"), number(id.worker), id.serial)};
}

RequestId findRequestId(std::string_view text, RequestId except) {
  const char* end = text.data() + text.size();
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != 'w' || (at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0))
      continue;
    std::int32_t worker = 0;
    RequestId id;
    const char* dash = std::from_chars(&text[at] + 1, end, worker).ptr;
    if (worker < 1 || dash == end || *dash != '-' ||
        std::from_chars(dash + 1, end, id.serial).ec != std::errc{})
      continue;
    id.worker = static_cast<WorkerId>(worker);
    if (id != except) return id;
  }
  return {};
}

}  // namespace locklab
