#pragma once

#include "ui/controls/notice.h"
#include "ui/model/runner.h"

namespace locklab::ui {

/// If the scenario's script would run on a server of the user's own, and may not yet, asks in the
/// notice and returns true. A click then calls `allowed` with the scenario as it may run.
bool askToAllow(const Scenario& scenario, Runner& runner, Notice& notice,
                const std::function<void(const Scenario&)>& allowed);

}  // namespace locklab::ui
