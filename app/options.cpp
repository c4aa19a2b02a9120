#include "app/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <filesystem>
#include <set>

#include "app/server_options.h"
#include "core/formats/file_kind.h"
#include "core/lesson/lesson_file.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/words.h"
#include "core/study/search.h"
#include "core/study/study.h"
#include "ui/lesson/library.h"

namespace locklab {
namespace {

constexpr auto footer =
    "Exit status: 0 nothing was violated, 1 something was, 2 bad input, 3 a server or the system "
    "failed.";

void addScenarioArgument(CLI::App& command, Options& options) {
  command
      .add_option("SCENARIO", options.file, "A scenario, script or lesson file, or a lesson's name")
      ->type_name("")
      ->required();
}

void addSettingOptions(CLI::App& command, Options& options) {
  command
      .add_option("--set", options.settings,
                  "Change a setting, as in --set workers.count=8; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--seed", options.seed, "Seed for the times that are drawn from a range")
      ->type_name("N");
  command.add_option("--part", options.part, "Which of a lesson's scenarios; by default the first")
      ->type_name("N");
}

void addServerOptions(CLI::App& command, Options& options) {
  for (const Server server : nameableServers) {
    const std::string flag = "--" + std::string{nameOf(server)};
    const auto read = [&options, server, flag](const std::string& text) {
      options.servers[server] = parseAddress(server, text, flag);
    };
    command
        .add_option_function<std::string>(
            flag, read,
            "Use this " + std::string{productName(server)} + " instead of a private one")
        ->type_name(std::string{addressForm(server)});
  }
}

void addEngineOptions(CLI::App& command, Options& options) {
  const auto readEngine = [&options](const std::string& name) {
    options.simulated = folded(name) == "sim";
    if (!options.simulated && folded(name) != "live")
      throw InputError("--engine: expected live or sim, found " + inQuotes(name) + ".");
  };
  command
      .add_option_function<std::string>("--engine", readEngine,
                                        "Real servers (the default), or the simulator")
      ->type_name("live|sim");
  addServerOptions(command, options);
  command
      .add_option("--driver", options.driver,
                  "Your library's driver, for the recipes redis-driver and zk-driver")
      ->type_name("COMMAND");
  command.add_flag("--allow-script", options.allowsScripts,
                   "Let a Lua script run on a server that you have named");
}

void addRunOptions(CLI::App& command, Options& options) {
  addSettingOptions(command, options);
  addEngineOptions(command, options);
}

CLI::App& addCommand(CLI::App& app, const char* name, const char* description, Options& options,
                     Options::Command command) {
  CLI::App& added = *app.add_subcommand(name, description);
  if (command != Options::Command::Export)
    added.add_flag("--json", options.json, "Print one JSON value");
  using enum Options::Command;
  if (command == Run || command == Compare || command == Check)
    added.add_flag("--strict", options.strict, "Exit with 1 for a verdict of unknown too");
  added.callback([&options, command] { options.command = command; });
  return added;
}

void addTimeOption(CLI::App& command, const std::string& name, Time& time,
                   const char* description) {
  const auto read = [name, &time](const std::string& text) {
    const auto parsed = parseDuration(text);
    if (!parsed)
      throw InputError(name + ": expected a time with its unit, such as 1.5s, found " +
                       inQuotes(text) + ".");
    time = *parsed;
  };
  command.add_option_function<std::string>(name, read, description)->type_name("TIME");
}

void addCompareCommand(CLI::App& app, Options& options) {
  CLI::App& command =
      addCommand(app, "compare", "Run several recipes on one scenario, and say what differs",
                 options, Options::Command::Compare);
  addScenarioArgument(command, options);
  command.add_option("--recipes", options.recipes, "Two or more, such as zk-unordered,zk-ordered")
      ->type_name("A,B")
      ->required();
  command
      .add_option("--repeat", options.rounds, "Run each this many times, for a median and spread")
      ->type_name("N")
      ->check(CLI::Range(1, Study::mostRounds).description(""));
  command
      .add_option("--sweep", options.sweep,
                  "Try a numeric setting at several values, as in workers.count=2,5,10")
      ->type_name("KEY=A,B");
  command
      .add_option("--out", options.out,
                  "Also write slides (.pdf, .html), a poster (.svg, .png) or a table (.csv)")
      ->type_name("FILE");
  addRunOptions(command, options);
}

void addExploreCommand(CLI::App& app, Options& options) {
  CLI::App& command = addCommand(app, "explore", "Search simulated runs for a bug, and shrink it",
                                 options, Options::Command::Explore);
  addScenarioArgument(command, options);
  command.add_option("--find", options.find, "What must be violated; by default anything")
      ->type_name("exclusion|stock|progress");
  command
      .add_option("--faults", options.faults,
                  "The faults to try, such as kill,pause; by default none")
      ->type_name("A,B");
  CLI::Option* all = command.add_flag("--all", options.all, "Try every order, instead of a sample");
  command.add_option("--max-faults", options.mostFaults, "In any one order; by default 1")
      ->type_name("N")
      ->needs(all)
      ->check(CLI::Range(0, AllOrders::mostOfFaults).description(""));
  command
      .add_option("--memory", options.memory,
                  "Stop, incomplete, at about this much; by default 3000")
      ->type_name("MIB")
      ->needs(all)
      ->check(CLI::Range(1, 60'000).description(""));
  command.add_option("--runs", options.runs, "Give up after this many; by default 10000")
      ->excludes(all)
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{1}, Search::mostRuns).description(""));
  command.add_option("--out", options.out, "Write what is found as a scenario")
      ->type_name("FILE.toml")
      ->check([](const std::string& path) {
        return folded(path).ends_with(".toml") ? "" : "expected a name that ends in .toml.";
      });
  command.add_option("--engine", "It always simulates")
      ->type_name("sim")
      ->check(CLI::IsMember({"sim"}).description(""));
  addSettingOptions(command, options);
}

void addAuditCommand(CLI::App& app, Options& options) {
  CLI::App& command = addCommand(app, "audit", "Put locks through a fixed battery of faults",
                                 options, Options::Command::Audit);
  command.add_option("LOCK", options.files, "Recipes, libraries, or scripts in Lua")
      ->type_name("")
      ->required();
  command.add_option("--out", options.out, "Also write the table")
      ->type_name("FILE.html|FILE.csv")
      ->check([](const std::string& path) {
        return folded(path).ends_with(".html") || folded(path).ends_with(".csv")
                   ? ""
                   : "expected a name that ends in .html or .csv.";
      });
  command.add_option("--save", options.save, "Write each row's scenario into this folder")
      ->type_name("FOLDER");
  addEngineOptions(command, options);
}

void addMarkCommand(CLI::App& app, Options& options) {
  CLI::App& command = addCommand(app, "mark", "Mark answers to an exercise, in the simulator",
                                 options, Options::Command::Mark);
  command.add_option("EXERCISE", options.file, "Its name, or its file")->type_name("")->required();
  command.add_option("FILE", options.files, "The answers, or folders of them")
      ->type_name("")
      ->required();
  command.add_option("--out", options.out, "Also write the marks")
      ->type_name("FILE.csv")
      ->check([](const std::string& path) {
        return folded(path).ends_with(".csv") ? "" : "expected a name that ends in .csv.";
      });
  command
      .add_option("--save", options.save, "Write the run that shows each failure into this folder")
      ->type_name("FOLDER");
  command.add_option("--language", options.language, "Of the reasons")
      ->check(CLI::IsMember({"en", "zh"}));
}

void addFileCommands(CLI::App& app, Options& options) {
  addCommand(app, "check", "Print the report of a recording, or judge a Jepsen mutex history",
             options, Options::Command::Check)
      .add_option("FILE", options.file, "A .locklab file, or a Jepsen history in .edn or .json")
      ->type_name("")
      ->required();

  CLI::App& command =
      addCommand(app, "export", "Turn a recording into a picture, slides, a page or a table",
                 options, Options::Command::Export);
  command
      .add_option("RECORDING", options.file,
                  "A .locklab file, a Jepsen history in .edn or .json, or a lesson")
      ->type_name("")
      ->required();
  command.add_option("OUT", options.out, "Ends in .svg, .png, .pdf, .csv, .json, .edn or .html")
      ->type_name("")
      ->required();
  addTimeOption(command, "--from", options.from, "Leave out what came before");
  addTimeOption(command, "--to", options.to, "Leave out what came after");
  command
      .add_option("--view", options.view,
                  "What a picture shows: timeline, messages, tree, network or waits")
      ->type_name("VIEW");
  command.add_option("--language", options.language, "Of a picture or a lesson")
      ->check(CLI::IsMember({"en", "zh"}));
  command.add_flag("--steps", options.steps, "Make a PDF with a slide for each step");
}

}  // namespace

std::optional<Options> parseOptions(int argc, char** argv) {
  Options options;
  CLI::App app{"LockLab: a lab for distributed locks. With no command, it opens the window.",
               "locklab"};
  app.footer(footer);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "locklab " LOCKLAB_VERSION);
  app.add_option("FILE", options.file,
                 "A scenario, script, lesson, exercise, recording or Jepsen history to open")
      ->type_name("");
  addRunOptions(app, options);

  CLI::App& run =
      addCommand(app, "run", "Run a scenario and print its report", options, Options::Command::Run);
  addScenarioArgument(run, options);
  run.add_option("--record", options.record, "Write a recording as the run goes")
      ->type_name("FILE.locklab")
      ->check([](const std::string& path) {
        return folded(path).ends_with(".locklab") ? "" : "expected a name that ends in .locklab.";
      });
  addRunOptions(run, options);
  addCompareCommand(app, options);
  addExploreCommand(app, options);
  addAuditCommand(app, options);
  addMarkCommand(app, options);
  addFileCommands(app, options);
  addServerOptions(
      addCommand(app, "doctor",
                 "Try each server and library, and say how to get those that are missing", options,
                 Options::Command::Doctor),
      options);
  addServerOptions(
      addCommand(app, "clean", "Remove what crashed runs have left, here and on your own servers",
                 options, Options::Command::Clean),
      options);

  addCommand(app, "list", "List the recipes, lessons or exercises", options, Options::Command::List)
      .add_option("WHAT", options.file, "recipes, lessons or exercises")
      ->type_name("")
      ->required()
      ->check([](const std::string& what) {
        return what == "recipes" || what == "lessons" || what == "exercises"
                   ? ""
                   : "expected recipes, lessons or exercises, found " + inQuotes(what) + ".";
      });

  try {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    std::ranges::reverse(arguments);
    hidePasswords(argc, argv);
    app.parse(arguments);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(withoutPasswords(error.what()) + "\nSee locklab --help.");
  }
  if (options.simulated && !options.servers.empty()) {
    throw InputError("--" + std::string{nameOf(options.servers.begin()->first)} +
                     ": the simulator uses no server. Leave this out, or --engine sim.");
  }
  using enum Options::Command;
  const std::set live{Window, Run, Compare, Doctor, Clean, Audit};
  takeServersFromEnvironment(
      options.servers,
      live.contains(options.command) && (!options.simulated || options.command == Window));
  return options;
}

Scenario withOverrides(Scenario scenario, const Options& options) {
  for (const std::string_view setting : options.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("--set: expected KEY=VALUE, found " + inQuotes(setting) + ".");
    }
    // People copy the quotes from a scenario file.
    std::string_view value = trimmed(setting.substr(equals + 1));
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) {
      value = value.substr(1, value.size() - 2);
    }
    overrideSetting(scenario, trimmed(setting.substr(0, equals)), value, "--set");
  }
  loadNamedScript(scenario);
  if (scenario.script) scenario.script->mayUseOwnServers = options.allowsScripts;
  scenario.driver = options.driver;
  if (options.seed) assign(scenario, "seed", *options.seed, "--seed");
  return scenario;
}

void checkDriverIsUsed(const Options& options, std::span<const Scenario> scenarios) {
  const auto runsIt = [](const Scenario& each) { return validate(each).needsADriversCommand(); };
  if (!options.driver.empty() && std::ranges::none_of(scenarios, runsIt))
    throw InputError("--driver: applies only to the recipes redis-driver and zk-driver.");
}

std::optional<Lesson> lessonOf(const Options& options) {
  const std::filesystem::path path{options.file};
  std::error_code unreadable;
  if (std::filesystem::exists(path, unreadable) &&
      !std::filesystem::is_directory(path, unreadable)) {
    const bool isLesson =
        std::filesystem::is_regular_file(path, unreadable) && !namesAScript(options.file) &&
        kindOfFile(options.file) == FileKind::Scenario && isLessonFile(options.file);
    return isLesson ? std::optional{readLessonFile(options.file)} : std::nullopt;
  }
  if (path.has_extension() || path.has_parent_path()) return {};
  const ui::Library library = ui::Library::read();
  if (const Lesson* lesson = library.find(options.file)) return *lesson;
  if (std::filesystem::is_directory(path, unreadable)) return {};
  std::vector<std::string_view> names;
  names.reserve(library.lessons.size());
  for (const Lesson& lesson : library.lessons) names.emplace_back(lesson.name);
  throw InputError(inQuotes(options.file) + " is neither a file nor a lesson." +
                   suggestion(options.file, names) + " See locklab list lessons.");
}

Scenario scenarioOf(const Options& options) {
  if (const std::optional<Lesson> lesson = lessonOf(options)) {
    const int part = options.part.value_or(1);
    if (part < 1 || part > std::ssize(lesson->parts))
      throw InputError(
          fmt::format("--part: expected 1 to {}, found {}.", lesson->parts.size(), part));
    return withOverrides(lesson->parts[part - 1].scenario, options);
  }
  if (options.part) throw InputError("--part: only a lesson has parts, and this is a scenario.");
  if (kindOfFile(options.file) != FileKind::Scenario) {
    throw InputError(options.file +
                     ": expected a scenario, found a run. Use `locklab check` for its report.");
  }
  return withOverrides(readScenarioFile(options.file), options);
}

}  // namespace locklab
