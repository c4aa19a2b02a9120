#pragma once

#include <xxhash.h>

#include <string_view>

namespace locklab {

/// Several times quicker than the standard hash on names. It lets a table of strings be searched by
/// a view.
struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const noexcept {
    return XXH3_64bits(text.data(), text.size());
  }
};

}  // namespace locklab
