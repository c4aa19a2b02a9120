#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace locklab::ui {

/// What a picture of a run is of.
enum class View : std::uint8_t { Timeline, Messages, Tree, Network, Waits };
inline constexpr std::array<std::string_view, 5> viewNames{"timeline", "messages", "tree",
                                                           "network", "waits"};

}  // namespace locklab::ui
