#include "core/analysis/causes.h"

#include "core/scenario/random.h"

namespace locklab {

void Causes::add(const Event& event, const State& state) {
  logs_.add(event, state);
  if (event.kind != Kind::StockWritten) return;

  overwritten_.reset();
  if (auto earlier = troubledWriters_.extract(event.value))
    overwritten_ = std::move(earlier.mapped());
  const RequestLog& log = logs_[event.worker];
  if (log.lost || !log.stalls.empty()) troubledWriters_.emplace(event.value, log);
}

Duration Causes::latencyOf(const RequestLog& log) const {
  return logs_.scenario().workloadOf(log.id.worker).latency;
}

Duration Causes::workOf(const RequestLog& log) const {
  const Scenario& scenario = logs_.scenario();
  return draw(scenario.workloadOf(log.id.worker).work,
              scenario.seedOf(Draw::Work, log.id.worker, log.id.serial));
}

}  // namespace locklab
