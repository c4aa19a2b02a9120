#pragma once

#include "core/exercise/marking.h"

namespace locklab {

/// Marks each file in the simulator, on all cores. Whatever is wrong with one is its failure.
/// `onProgress` is called on this thread with the share that is done, and cancels by throwing.
std::vector<Marking> markFiles(const Exercise& exercise, const std::vector<std::string>& files,
                               const std::function<void(double)>& onProgress);

}  // namespace locklab
