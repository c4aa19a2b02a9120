#pragma once

#include "app/options.h"

namespace locklab {

/// The commands that need no display. They throw InputError and SystemError.
ExitStatus runScenario(const Options& options);
ExitStatus listRecipes(const Options& options);

}  // namespace locklab
