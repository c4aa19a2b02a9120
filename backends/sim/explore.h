#pragma once

#include <functional>

#include "core/study/search.h"

namespace locklab {

/// Simulates the search's candidates on all cores. What it finds does not depend on their number.
/// `onProgress` is called on this thread with the share that is done, and cancels by throwing.
/// Throws InputError.
Exploration explore(const Search& search, const std::function<void(double)>& onProgress);

}  // namespace locklab
