#include "core/study/shrink.h"

#include <algorithm>
#include <utility>

#include "core/run/validate.h"
#include "core/scenario/keys.h"

namespace locklab {
namespace {

Scenario without(Scenario scenario, WorkerId gone) {
  std::erase_if(scenario.exceptions, [&](const auto& own) { return own.id == gone; });
  std::erase_if(scenario.faults, [&](const Fault& fault) { return fault.worker == gone; });
  const auto renumber = [&](WorkerId& id) {
    if (scenario.has(id) && id > gone) id = workerAt(indexOf(id) - 1);
  };
  for (WorkerException& own : scenario.exceptions) renumber(own.id);
  for (Fault& fault : scenario.faults) renumber(fault.worker);
  --scenario.workerCount;
  return scenario;
}

bool isEmpty(const WorkerException& own) {
  return std::ranges::none_of(keysOf<WorkerException>().subspan(1),
                              [&](const auto& key) { return key.print(own).has_value(); });
}

/// Offers each scenario that is one step simpler, the biggest steps first, until one is taken.
bool offerSimpler(const Scenario& scenario, const std::function<bool(Scenario)>& take) {
  const auto offer = [&](bool applies, const auto& change) {
    if (!applies) return false;
    Scenario simpler = scenario;
    change(simpler);
    return take(std::move(simpler));
  };
  for (std::int32_t i = scenario.workerCount - 1; i >= 0 && scenario.workerCount > 1; --i) {
    if (take(without(scenario, workerAt(i)))) return true;
  }
  const std::int32_t requests = scenario.requests.value_or(1);
  for (const std::int32_t fewer : {1, requests / 2, requests - 1}) {
    if (offer(fewer >= 1 && fewer < requests, [&](Scenario& it) { it.requests = fewer; }))
      return true;
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scenario.faults); ++i) {
    const Fault& fault = scenario.faults[i];
    if (offer(true, [&](Scenario& it) { it.faults.erase(it.faults.begin() + i); }) ||
        offer(fault.nth.has_value(), [&](Scenario& it) { it.faults[i].nth.reset(); }) ||
        offer(fault.kind == FaultKind::Kill && fault.lasts,
              [&](Scenario& it) { it.faults[i].lasts.reset(); }))
      return true;
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scenario.exceptions); ++i) {
    const WorkerException& own = scenario.exceptions[i];
    if (offer(own.latency.has_value(), [&](Scenario& it) { it.exceptions[i].latency.reset(); }) ||
        offer(own.start.has_value(), [&](Scenario& it) { it.exceptions[i].start.reset(); }) ||
        offer(own.work.has_value(), [&](Scenario& it) { it.exceptions[i].work.reset(); }) ||
        offer(own.mode.has_value(), [&](Scenario& it) { it.exceptions[i].mode.reset(); }) ||
        offer(isEmpty(own), [&](Scenario& it) { it.exceptions.erase(it.exceptions.begin() + i); }))
      return true;
  }
  return false;
}

}  // namespace

Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& stillFails) {
  std::optional<Scenario> taken;
  const auto take = [&](Scenario simpler) {
    // A fault's step may have gone with the one worker that had it.
    const std::vector<Step> steps = stepsOf(simpler);
    const auto hasItsStep = [&](const Fault& fault) {
      return fault.at || std::ranges::contains(steps, fault.before ? *fault.before : *fault.after);
    };
    if (std::ranges::all_of(simpler.faults, hasItsStep) && stillFails(simpler))
      taken = std::move(simpler);
    return taken.has_value();
  };
  while (offerSimpler(scenario, take)) scenario = *std::exchange(taken, {});
  return scenario;
}

}  // namespace locklab
