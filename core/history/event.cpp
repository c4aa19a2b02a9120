#include "core/history/event.h"

namespace locklab {

// The request id has no other use here, so its serial holds the fault's one extra setting.
Event faultEvent(const Fault& fault, std::int32_t index) {
  const std::uint32_t extra =
      fault.by       ? static_cast<std::uint32_t>(toMilliseconds(*fault.by))
      : fault.server ? static_cast<std::uint32_t>(*fault.server)
                     : static_cast<std::uint32_t>(fault.from.value_or(ServerSet::None));
  return Event{.worker = fault.worker,
               .value = toMilliseconds(fault.lasts.value_or(0s)),
               .id = {WorkerId::None, extra},
               .number = index,
               .kind = Kind::FaultFired,
               .step = fault.before.value_or(Step{})}
      .with(*fault.kind);
}

Fault faultIn(const Event& fired) {
  const auto kind = fired.as<FaultKind>();
  const std::uint32_t extra = fired.id.serial;
  Fault fault{kind, fired.worker};
  if (fired.value > 0) fault.lasts = 1ms * fired.value;
  if (losesACall(kind)) fault.before = fired.step;
  if (kind == FaultKind::Delay || kind == FaultKind::ClockJump)
    fault.by = 1ms * static_cast<std::int32_t>(extra);
  if (kind == FaultKind::Partition && extra != 0) fault.from = static_cast<ServerSet>(extra);
  if (kind == FaultKind::RestartServer)
    fault.server = static_cast<Server>(extra % serverNames.size());
  return fault;
}

}  // namespace locklab
