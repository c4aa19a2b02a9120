#include "core/runtime/host.h"

#include <algorithm>

#include "core/runtime/driver.h"

namespace locklab {

WorkerHost::WorkerHost(const RunHeader& run, bool wantsTexts)
    : names(run),
      workloads(run.scenario.workloads()),
      shortestTtl(std::ranges::min(workloads, {}, &Workload::ttl).ttl),
      keepsTexts(wantsTexts),
      isForeign(run.lock.isForeign()) {
  for (std::size_t i = 0; i < run.lockNames.size(); ++i) locksByName_[run.lockNames[i]] = lockAt(i);
}

std::unique_ptr<Driver> WorkerHost::launchDriver(WorkerId /*id*/, CallLayer& /*calls*/,
                                                 const Driver::OnExit& /*onExit*/) {
  return {};
}

std::vector<LockId> WorkerHost::takesOf(WorkerId id) const {
  std::vector<LockId> takes;
  for (const std::string& name : workloads[indexOf(id)].takes)
    takes.push_back(locksByName_.at(name));
  return takes;
}

}  // namespace locklab
