#pragma once

#include <algorithm>
#include <string>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {

/// How deep the values of a Jepsen history may nest.
inline constexpr int deepestNesting = 256;

/// A file's text, with the name that errors give it.
struct SourceText {
  /// Counts from the text's start, so it is for errors and findings only.
  std::size_t lineAt(std::size_t offset) const {
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
  }

  [[noreturn]] void refuse(std::size_t offset, std::string_view problem) const {
    throw InputError(withoutControls(fmt::format("{}:{}: {}.", name, lineAt(offset), problem)));
  }

  std::string_view text;
  std::string name;
};

}  // namespace locklab
