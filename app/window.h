#pragma once

#include "app/options.h"

namespace locklab {

/// Shows the window until it is closed or the app is interrupted. Throws InputError and
/// SystemError.
ExitStatus openWindow(const Options& options, char* programName);

}  // namespace locklab
