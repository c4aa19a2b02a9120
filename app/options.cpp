#include "app/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

constexpr auto footer =
    "Exit status: 0 nothing was violated, 1 something was, 2 bad input, 3 a server or the system "
    "failed.";

void addRunOptions(CLI::App& command, Options& options) {
  command
      .add_option("--set", options.settings,
                  "Change a setting, as in --set workers.count=8; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--seed", options.seed, "Seed for the times that are drawn from a range")
      ->type_name("N");
  command.add_option("--engine", "Where workers run: live, on real servers")
      ->type_name("live")
      ->check([](const std::string& name) {
        return folded(name) == "live" ? "" : "expected live, found " + inQuotes(name) + ".";
      });
  command
      .add_option_function<std::string>(
          "--redis", [&](const std::string& url) { options.servers.redis = parseRedisUrl(url); },
          "Use this Redis instead of a private one")
      ->type_name("redis://HOST[:PORT]");
  command
      .add_option_function<std::string>(
          "--zookeeper",
          [&](const std::string& address) {
            options.servers.zooKeeper = parseZooKeeperAddress(address);
          },
          "Use this ZooKeeper instead of a private one")
      ->type_name("HOST:PORT[,...][/chroot]");
}

CLI::App& addCommand(CLI::App& app, const char* name, const char* description, Options& options,
                     Options::Command command) {
  CLI::App& added = *app.add_subcommand(name, description);
  added.add_flag("--json", options.json, "Print one JSON value");
  added.callback([&options, command] { options.command = command; });
  return added;
}

}  // namespace

std::optional<Options> parseOptions(int argc, char** argv) {
  Options options;
  CLI::App app{"LockLab: a lab for distributed locks. With no command, it opens the window.",
               "locklab"};
  app.footer(footer);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "locklab " LOCKLAB_VERSION);
  app.add_option("FILE", options.file, "A scenario to open in the window")->type_name("");
  addRunOptions(app, options);

  CLI::App& run =
      addCommand(app, "run", "Run a scenario and print its report", options, Options::Command::Run);
  run.add_option("SCENARIO", options.file, "A scenario file")->type_name("")->required();
  addRunOptions(run, options);

  addCommand(app, "list", "List the recipes", options, Options::Command::ListRecipes)
      .add_option("WHAT", "recipes")
      ->type_name("")
      ->required()
      ->check([](const std::string& what) {
        return what == "recipes" ? "" : "expected recipes, found " + inQuotes(what) + ".";
      });

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string{error.what()} + "\nSee locklab --help.");
  }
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
  if (options.seed) assign(scenario, "seed", *options.seed, "--seed");
  validate(scenario);
  return scenario;
}

}  // namespace locklab
