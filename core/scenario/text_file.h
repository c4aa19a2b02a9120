#pragma once

#include <string>

namespace locklab {

inline constexpr std::size_t largestTextFile = 1 << 20;

/// At most one byte past the limit, which whoever parses it then refuses. Throws InputError.
std::string readTextFile(const std::string& path);

}  // namespace locklab
