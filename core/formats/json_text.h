#pragma once

#include <string>
#include <string_view>

namespace locklab {

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

}  // namespace locklab
