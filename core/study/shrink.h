#pragma once

#include <functional>

#include "core/scenario/scenario.h"

namespace locklab {

/// Takes away workers, faults, requests and delays, one at a time, for as long as what is left
/// `stillFails`.
Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& stillFails);

}  // namespace locklab
