#include "core/runtime/step_gate.h"

namespace locklab {

StepGate::StepGate(WorkerId id, const Scenario& scenario, WorkerHost& host, Scheduler& scheduler,
                   WorkerMemory& memory)
    : id_(id), scenario_(scenario), host_(host), scheduler_(scheduler), memory_(memory) {
  for (std::int32_t i = 0; i < std::ssize(scenario.faults); ++i) {
    if (scenario.faults[i].worker == id && !scenario.faults[i].at) faults_.push_back(i);
  }
}

Task<> StepGate::pass(Step step, Moment moment, Where where, const Command* command) {
  auto& counts = moment == &Fault::before ? memory_.stepsBegun : memory_.stepsDone;
  const std::int64_t count = ++counts[static_cast<std::size_t>(step)];
  std::size_t place = 0;
  for (const std::int32_t index : faults_) {
    const Fault& fault = scenario_.faults[index];
    std::int32_t* counted = fault.command ? &memory_.commandsCounted[place++] : nullptr;
    if (fault.*moment != step ||
        (fault.command && (command == nullptr || !hasVerb(*command, *fault.command))) ||
        fault.nth.value_or(1) != (fault.command ? ++*counted : count))
      continue;
    host_.record({.worker = id_,
                  .value = index,
                  .line = static_cast<std::uint16_t>(where.line),
                  .kind = Kind::StepReached,
                  .step = step},
                 {});
    co_await stop();
  }
}

void StepGate::proceed() {
  if (stopped_.empty()) return;
  const Ticket ticket = stopped_.front();
  stopped_.erase(stopped_.begin());
  scheduler_.wake(ticket);
}

}  // namespace locklab
