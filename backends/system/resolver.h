#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/scenario/duration.h"

namespace locklab {

/// Why none of these host names can be looked up in time; empty if one can, or on `wantsStop`.
/// The client libraries look names up on their own thread, where nothing could interrupt them.
std::string checkNames(const std::vector<std::string>& hosts, Duration patience,
                       const std::function<bool()>& wantsStop);

}  // namespace locklab
