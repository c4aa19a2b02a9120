#pragma once

#include "backends/sim/wire.h"

namespace locklab::sim {

std::unique_ptr<Model> makeMySql(Clock& clock);
/// The mutex and the latch that one process's workers share.
std::unique_ptr<Model> makeProcess(Clock& clock);

}  // namespace locklab::sim
