#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/servers/address.h"
#include "core/lesson/lesson.h"
#include "core/scenario/scenario.h"

namespace locklab {

enum ExitStatus : std::uint8_t { NothingViolated, SomethingViolated, BadInput, SystemFailed };

/// What the command line asks for.
struct Options {
  enum class Command : std::uint8_t {
    Window,
    Run,
    Compare,
    Explore,
    Check,
    Export,
    List,
    Doctor,
    Clean,
    Audit,
    Mark
  };

  Command command = Command::Window;
  std::string file;
  /// The locks to audit, or the answers to mark.
  std::vector<std::string> files;
  /// A folder for the scenarios of an audit's rows, or of failed answers.
  std::string save;
  std::vector<std::string> settings;
  std::optional<std::string> seed;
  bool json = false;
  /// A verdict of unknown counts as a violation.
  bool strict = false;
  bool simulated = false;
  NamedServers servers;
  bool allowsScripts = false;
  std::string driver;
  /// Which of a lesson's scenarios, from 1.
  std::optional<int> part;
  std::string record;
  std::string recipes;
  int rounds = 1;
  std::optional<std::string> sweep;
  std::optional<std::string> find;
  std::optional<std::string> faults;
  std::optional<std::int64_t> runs;
  bool all = false;
  std::optional<std::int32_t> mostFaults;
  /// In MiB.
  std::optional<std::size_t> memory;
  std::string out;
  Time from{};
  Time to = Time::max();
  bool steps = false;
  std::string language = "en";
  std::optional<std::string> view;
};

/// Nothing if it has answered by itself, as for --help. Throws InputError.
std::optional<Options> parseOptions(int argc, char** argv);

/// Applies --set and --seed. Throws InputError.
Scenario withOverrides(Scenario scenario, const Options& options);
/// Throws InputError if --driver was given, and none of these would run it.
void checkDriverIsUsed(const Options& options, std::span<const Scenario> scenarios);
/// The lesson that `file` is or names, if any. Throws InputError.
std::optional<Lesson> lessonOf(const Options& options);
/// The scenario in `file`, or a lesson's, with the overrides. It is not yet validated.
Scenario scenarioOf(const Options& options);

}  // namespace locklab
