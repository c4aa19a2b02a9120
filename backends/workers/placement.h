#pragma once

#include <algorithm>
#include <thread>

#include "core/scenario/scenario.h"

namespace locklab {

/// Deals the workers in turn to processes, and within each process to threads.
/// Threads are numbered across processes.
struct Placement {
  static Placement of(const Scenario& scenario) {
    const std::size_t workers = scenario.workerCount;
    const std::size_t processes = std::clamp<std::size_t>(scenario.processes, 1, workers);
    // One core is left to the server, for which the workers would only wait longer.
    const std::size_t cores = std::max(2U, std::thread::hardware_concurrency()) - 1;
    const std::size_t mostInOne = (workers + processes - 1) / processes;
    return {workers, processes, std::min<std::size_t>(mostInOne, scenario.threads.value_or(cores))};
  }

  std::size_t threads() const { return processes * threadsEach; }
  std::size_t processOf(WorkerId id) const { return indexOf(id) % processes; }
  std::size_t threadOf(WorkerId id) const {
    return processOf(id) * threadsEach + indexOf(id) / processes % threadsEach;
  }
  bool hasNoNeighbour(WorkerId id) const {
    return indexOf(id) < processes && indexOf(id) + processes >= workers;
  }

  std::size_t workers;
  /// 1 if the workers are inside the app.
  std::size_t processes;
  std::size_t threadsEach;
};

}  // namespace locklab
