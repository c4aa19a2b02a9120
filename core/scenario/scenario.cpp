#include "core/scenario/scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

void checkExists(const Scenario& scenario, WorkerId id, const Origins& origins,
                 std::string_view key) {
  if (scenario.has(id)) return;
  refuse(
      origins, key,
      fmt::format("expected a worker from 1 to {} (workers.count), found {}.", scenario.workerCount,
                  id == WorkerId::None ? "none" : fmt::to_string(number(id))));
}

void checkFault(const Scenario& scenario, const Fault& fault) {
  const auto reject = [&](std::string_view key, std::string_view problem) {
    refuse(fault.origins, key, problem);
  };
  if (!fault.kind) reject("fault.do", "is missing. Say what happens, as in do = \"kill\".");
  if ((fault.at ? 1 : 0) + (fault.before ? 1 : 0) + (fault.after ? 1 : 0) != 1) {
    reject("fault", "expected exactly one of at = TIME, before = STEP and after = STEP.");
  }
  if (fault.at && fault.nth) reject("fault.nth", "counts steps, so it needs before or after.");
  if (fault.lasts && fault.kind != FaultKind::Kill && fault.kind != FaultKind::Pause) {
    reject("fault.for", "applies only to kill and pause.");
  }
  if (fault.kind == FaultKind::Resume && (!fault.at || fault.worker == WorkerId::Holder)) {
    reject("fault.do", "resume needs at = TIME and a worker's number.");
  }

  if (fault.at && !hitsOneWorker(*fault.kind)) {
    if (fault.worker != WorkerId::None) {
      reject("fault.worker", "does not apply: expiry changes for all workers.");
    }
  } else if (fault.worker != WorkerId::Holder) {
    checkExists(scenario, fault.worker, fault.origins, "fault.worker");
  } else if (!fault.at) {
    reject("fault.worker", "expected a number: \"holder\" works only with at = TIME.");
  }
}

}  // namespace

Workload Scenario::workloadOf(WorkerId id) const {
  static const WorkerException none;
  const auto found = std::ranges::find(exceptions, id, &WorkerException::id);
  const WorkerException& own = found == exceptions.end() ? none : *found;
  const bool timed = duration && !own.requests;
  return {
      .start = own.start.value_or(stagger * (number(id) - 1)),
      .work = own.work.value_or(work),
      .think = own.think.value_or(think),
      .latency = own.latency.value_or(latency),
      .requests = timed ? unlimitedRequests : own.requests.value_or(requests.value_or(1)),
      .lastStart = timed ? *duration : Time::max(),
  };
}

void refuse(const Origins& origins, std::string_view key, std::string_view problem) {
  auto origin = origins.find(key);
  if (origin == origins.end()) origin = origins.find("");
  const std::string place = origin == origins.end() ? "" : origin->second + ": ";
  throw InputError(withoutControls(fmt::format("{}{}: {}", place, key, problem)));
}

void checkConsistency(const Scenario& scenario) {
  if (scenario.recipe.empty()) {
    refuse(scenario.origins, "recipe", "is missing. Name one, as in recipe = \"redis-token\".");
  }
  if (scenario.requests && scenario.duration) {
    refuse(scenario.origins, "workers.duration", "stands instead of workers.requests. Keep one.");
  }
  if (scenario.fencing) {
    refuse(scenario.origins, "lock.fencing", "expected false: this version has no fencing.");
  }
  std::set<WorkerId> seen;
  for (const WorkerException& exception : scenario.exceptions) {
    checkExists(scenario, exception.id, exception.origins, "worker.id");
    if (!seen.insert(exception.id).second) {
      refuse(exception.origins, "worker.id", "this worker already has a [[worker]] table.");
    }
  }
  for (const Fault& fault : scenario.faults) checkFault(scenario, fault);
}

}  // namespace locklab
