#pragma once

#include "app/options.h"

namespace locklab {

/// The commands that need no display. They throw InputError and SystemError.
ExitStatus runScenario(const Options& options);
ExitStatus compareRecipes(const Options& options);
ExitStatus exploreScenario(const Options& options);
ExitStatus checkFile(const Options& options);
ExitStatus exportFile(const Options& options);
ExitStatus listRecipes(const Options& options);
ExitStatus listLessons(const Options& options);
ExitStatus listExercises(const Options& options);
ExitStatus markAnswers(const Options& options);
ExitStatus auditLocks(const Options& options);
ExitStatus runDoctor(const Options& options);
ExitStatus cleanUp(const Options& options);

struct Report;
inline ExitStatus statusOf(bool anyViolated, bool anyUnknown, const Options& options) {
  return anyViolated || (options.strict && anyUnknown) ? SomethingViolated : NothingViolated;
}

/// Writes the scenario into the folder of --save, which it makes if need be.
void saveInFolder(const Options& options, const std::string& name, const Scenario& scenario);
/// Prints a report in the form that was asked for, and returns its status.
ExitStatus print(const Report& report, const Options& options);

}  // namespace locklab
