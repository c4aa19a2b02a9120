#include <cstdio>

#include "app/commands.h"
#include "app/terminal.h"
#include "app/window.h"
#include "backends/system/interrupts.h"
#include "core/scenario/errors.h"
#include "ui/export/safe_file.h"

namespace locklab {
namespace {

ExitStatus dispatch(int argc, char** argv) {
  const std::optional<Options> options = parseOptions(argc, argv);
  if (!options) return NothingViolated;
  for (const std::string& output : {options->out, options->record})
    ui::checkIsNotInput(output, options->file);
  catchInterrupts();
  switch (options->command) {
    case Options::Command::Run: return runScenario(*options);
    case Options::Command::Compare: return compareRecipes(*options);
    case Options::Command::Explore: return exploreScenario(*options);
    case Options::Command::Check: return checkFile(*options);
    case Options::Command::Export: return exportFile(*options);
    case Options::Command::List:
      return options->file == "recipes"   ? listRecipes(*options)
             : options->file == "lessons" ? listLessons(*options)
                                          : listExercises(*options);
    case Options::Command::Audit: return auditLocks(*options);
    case Options::Command::Mark: return markAnswers(*options);
    case Options::Command::Doctor: return runDoctor(*options);
    case Options::Command::Clean: return cleanUp(*options);
    case Options::Command::Window: break;
  }
  return openWindow(*options, argv[0]);
}

ExitStatus report(const std::exception& error, ExitStatus status) {
  std::fprintf(stderr, "locklab: %s\n", error.what());
  return status;
}

}  // namespace
}  // namespace locklab

int main(int argc, char** argv) {
  using namespace locklab;
  ExitStatus status{};
  try {
    status = dispatch(argc, argv);
    if (std::fflush(stdout) != 0) throw SystemError("Could not write to standard output.");
  } catch (const Interrupted&) {
    status = SystemFailed;
  } catch (const InputError& error) {
    status = report(error, BadInput);
  } catch (const std::exception& error) {
    status = report(error, SystemFailed);
  }
  dieIfInterrupted();
  return status;
}
