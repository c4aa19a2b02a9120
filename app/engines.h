#pragma once

#include "backends/live/live_lab.h"
#include "backends/sim/simulate.h"
#include "core/study/overseer.h"

namespace locklab {

/// Plays scenarios on either engine. Private servers start when a live run first needs them.
class Engines {
 public:
  explicit Engines(NamedServers named) : live_(std::move(named)) {}

  void setNamed(NamedServers named) { live_.setNamed(std::move(named)); }
  Report run(const Scenario& scenario, bool simulated, Audience& audience) {
    return simulated ? simulator_.run(scenario, audience) : live_.run(scenario, audience);
  }
  void freeLastRun() { simulator_.clear(); }

 private:
  LiveLab live_;
  Simulator simulator_;
};

/// It has private servers of its own for as long as it lives, and must stay on this thread.
inline Player playerOn(const NamedServers& servers, bool simulated) {
  return [simulated, engines = std::make_shared<Engines>(servers)](const Scenario& scenario,
                                                                   Audience& audience) {
    return engines->run(scenario, simulated, audience);
  };
}

}  // namespace locklab
