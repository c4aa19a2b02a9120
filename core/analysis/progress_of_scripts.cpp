// The part of ProgressCheck that tells whether a script that polls will ever get on.

#include <algorithm>
#include <utility>

#include "core/analysis/progress_check.h"

namespace locklab {

void ProgressCheck::noteScriptsSleep(const Event& event) {
  Waiter& waiter = waiters_[indexOf(event.worker)];
  if (beginsATake(event.kind) || event.kind == Kind::Granted || event.kind == Kind::ReleaseBegan ||
      event.kind == Kind::RequestEnded)
    waiter.polls = false;
  if (event.kind != Kind::Slept) return;
  const bool polled = std::exchange(
      waiter.polls, event.as<Sleep>() == Sleep::UntilRetry || event.as<Sleep>() == Sleep::UntilDue);
  const Time last = std::exchange(waiter.sleptAt, event.at);
  waiter.triesInQuiet = polled && last >= quietSince_ ? waiter.triesInQuiet + 1 : 0;
  if (event.version > 0 && event.version <= waiter.triesInQuiet) waiter.circledAt = last;
  if (polled && waiter.polls) waiter.confirmedAt = last;
}

// Any of a script's keys may be what it waits for.
std::optional<bool> ProgressCheck::isChangeOfAScript(const Event& event, const State& state) const {
  switch (event.kind) {
    case Kind::Printed: return false;
    case Kind::DataSet:
    case Kind::DataRemoved: return true;
    case Kind::WatchSet:
    case Kind::Called:
    case Kind::Answered:
    case Kind::Slept:
      if (event.step == Step::Renew ||
          (state.has(event.worker) && waiters_[indexOf(event.worker)].polls))
        return false;
      return {};
    default: return {};
  }
}

// A script that counts its tries or reads a clock may yet give up, or take the lock over. So unless
// it has come full circle, it gets far longer than any such script would wait.
bool ProgressCheck::pollsInVain(WorkerId id) const {
  constexpr std::int64_t manyTries = 1'000;
  const Waiter& waiter = waiters_[indexOf(id)];
  const Duration lease = std::max(scenario_.workloadOf(id).ttl, scenario_.ttl);
  return waiter.circledAt >= quietSince_ ||
         (waiter.triesInQuiet >= manyTries && waiter.confirmedAt - quietSince_ > 2 * lease);
}

}  // namespace locklab
