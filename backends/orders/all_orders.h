#pragma once

#include "core/study/overseer.h"
#include "core/study/search.h"

namespace locklab {

/// Tries every order within `search.all`. `simulate` confirms each find. `onProgress` is called on
/// this thread, and cancels by throwing. Throws InputError for what cannot be searched soundly.
Exploration tryAllOrders(Search search, const Player& simulate,
                         const std::function<void(double)>& onProgress);

/// The moves that a person can make after the opening, which must consist of such choices.
std::vector<Move> choicesAfter(const Search& search);

}  // namespace locklab
