#pragma once

#include "core/scenario/address.h"
#include "core/study/audit.h"

namespace locklab {

/// Plans and plays a lock's audit. `onProgress` takes the share that is done, and cancels by
/// throwing. Throws InputError and SystemError.
std::vector<AuditRow> runAudit(const Scenario& lock, const NamedServers& servers, bool simulated,
                               const std::function<void(double)>& onProgress);

}  // namespace locklab
