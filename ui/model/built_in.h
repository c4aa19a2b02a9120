#pragma once

#include <QString>

#include "core/scenario/scenario.h"

namespace locklab::ui {

/// "first" is what the first screen holds.
Scenario builtInScenario(const QString& name);

}  // namespace locklab::ui
