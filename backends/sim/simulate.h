#pragma once

#include <memory>

#include "core/analysis/report.h"
#include "core/run/audience.h"

namespace locklab {

/// Plays the scenario in virtual time, as fast as the audience lets it. The same scenario, seed
/// and clicks give the same events. Any number of threads may call it. Throws InputError.
Report simulate(const Scenario& scenario, Audience& audience);

/// The same, but a run's memory is freed only by `clear` or the next run, in the same thread. For
/// a crowd of workers that takes a second, which its report need not wait for.
class Simulator {
 public:
  Simulator();
  ~Simulator();

  Report run(const Scenario& scenario, Audience& audience);
  void clear();

 private:
  struct World;
  std::unique_ptr<World> world_;
};

}  // namespace locklab
