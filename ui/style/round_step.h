#pragma once

#include <cstdint>
#include <initializer_list>

namespace locklab::ui {

/// The smallest of 1, 2, 5, 10, 20, … that is at least `least`.
constexpr std::int64_t roundStep(std::int64_t least) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

}  // namespace locklab::ui
