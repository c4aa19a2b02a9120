#include "core/analysis/permit_log.h"

namespace locklab {

void PermitLog::add(const Event& event) {
  if (event.kind != Kind::Answered || (event.step != Step::Acquire && event.step != Step::Release))
    return;
  const auto status = event.as<Status>();
  const int certain = status == Status::Ok ? 1 : 0;
  const int possible = status == Status::Ok || inDoubt(status) ? 1 : 0;
  if (possible == 0) return;
  Balance& balance = balances_[{event.lock, event.worker}];
  balance.least += event.step == Step::Acquire ? certain : -possible;
  balance.most += event.step == Step::Acquire ? possible : -certain;
}

std::vector<WorkerId> PermitLog::holdersOfAll(LockId lock, std::int32_t permits) const {
  for (const auto bound : {&Balance::least, &Balance::most}) {
    std::vector<WorkerId> holders;
    std::int32_t held = 0;
    for (const auto& [key, balance] : balances_) {
      if (key.first != lock || balance.*bound <= 0) continue;
      holders.push_back(key.second);
      held += balance.*bound;
    }
    if (held == permits) return holders;
  }
  return {};
}

}  // namespace locklab
