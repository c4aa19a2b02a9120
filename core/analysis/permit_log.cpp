#include "core/analysis/permit_log.h"

namespace locklab {

void PermitLog::add(const Event& event) {
  if (event.kind == Kind::FaultFired && event.as<FaultKind>() == FaultKind::RestartServer) {
    for (auto& [key, balance] : balances_) balance = {.isReleasing = balance.isReleasing};
  }
  if (event.kind == Kind::Called && !isOfTheSale(event))
    balances_[{event.lock, event.worker}].isReleasing = event.step == Step::Release;
  if (event.kind == Kind::DataSet && event.worker != WorkerId::None) {
    Balance& balance = balances_[{event.lock, event.worker}];
    balance.named += balance.isReleasing ? -1 : 1;
  }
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

std::map<WorkerId, std::int32_t> PermitLog::holdersOfAll(LockId lock, std::int32_t permits) const {
  for (const auto bound : {&Balance::named, &Balance::least, &Balance::most}) {
    std::map<WorkerId, std::int32_t> holders;
    std::int32_t held = 0;
    for (const auto& [key, balance] : balances_) {
      if (key.first != lock || balance.*bound <= 0) continue;
      holders[key.second] = balance.*bound;
      held += balance.*bound;
    }
    if (held == permits || (held > 0 && bound == &Balance::named)) return holders;
  }
  return {};
}

}  // namespace locklab
