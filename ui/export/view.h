#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace locklab::ui {

/// What a picture of a run is of.
enum class View : std::uint8_t { Timeline, Messages, Tree, Network };
inline constexpr std::array<std::string_view, 4> viewNames{"timeline", "messages", "tree",
                                                           "network"};

}  // namespace locklab::ui
