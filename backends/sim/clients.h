#pragma once

#include <memory>

#include "backends/sim/model.h"

namespace locklab::sim {

/// A port that behaves as the real client of the link's server does.
std::unique_ptr<Port> openClient(Model& model, Link link, std::uint64_t seed,
                                 PortListener& listener);

}  // namespace locklab::sim
