#include "backends/sim/simulate.h"

#include "backends/sim/sim_engine.h"
#include "core/run/run.h"
#include "core/run/validate.h"

namespace locklab {

struct Simulator::World {
  World(RunHeader given, Audience& audience)
      : header(std::move(given)),
        engine(header, audience.readsTexts(), [&audience] { return audience.wantsStop(); }) {}

  RunHeader header;
  sim::SimEngine engine;
};

Simulator::Simulator() = default;
Simulator::~Simulator() = default;

Report Simulator::run(const Scenario& scenario, Audience& audience) {
  clear();
  checkCanBeSimulated(scenario);
  RunHeader header = headerFor(scenario, "sim", "sim");
  header.servers = "simulated";
  world_ = std::make_unique<World>(std::move(header), audience);
  return play(world_->header, world_->engine, audience);
}

void Simulator::clear() {
  world_.reset();
}

Report simulate(const Scenario& scenario, Audience& audience) {
  return Simulator{}.run(scenario, audience);
}

}  // namespace locklab
