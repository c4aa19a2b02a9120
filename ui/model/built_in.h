#pragma once

#include <QString>

#include "core/scenario/scenario.h"

namespace locklab::ui {

/// A file of the resources folder, which is built into the program.
QByteArray builtInFile(const QString& name);
/// "first" is what the first screen holds.
Scenario builtInScenario(const QString& name);

}  // namespace locklab::ui
