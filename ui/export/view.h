#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace locklab::ui {

/// What a picture of a run is of.
enum class View : std::uint8_t { Timeline, Messages, Tree };
inline constexpr std::array<std::string_view, 3> viewNames{"timeline", "messages", "tree"};

}  // namespace locklab::ui
