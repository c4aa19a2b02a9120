#include "backends/sim/simulate.h"

#include "backends/sim/sim_engine.h"
#include "core/run/run.h"
#include "core/run/validate.h"

namespace locklab {

Report simulate(const Scenario& scenario, Audience& audience) {
  checkCanBeSimulated(scenario);
  RunHeader header = headerFor(scenario, "sim", "sim");
  header.servers = "simulated";
  sim::SimEngine engine{header, audience.readsTexts()};
  return play(header, engine, audience);
}

}  // namespace locklab
