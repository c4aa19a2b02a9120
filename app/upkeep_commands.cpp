#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "backends/live/clean.h"
#include "backends/live/live_lab.h"
#include "backends/servers/private_folder.h"
#include "backends/system/descriptor.h"
#include "backends/system/interrupts.h"
#include "core/recipes/catalogue.h"
#include "core/scenario/errors.h"

namespace locklab {

namespace {

nlohmann::ordered_json tryLibraries(LiveLab& lab, const Options& options) {
  nlohmann::ordered_json json;
  lab.setNamed({});
  for (const RecipeInfo& library : libraries()) {
    if (library.install.empty() || wasInterrupted()) continue;
    std::string version;
    std::string error;
    try {
      version = lab.tryLibrary(library, wasInterrupted);
    } catch (const SystemError& failure) {
      error = failure.what();
    }
    const bool works = !version.empty();
    json[std::string{library.name}] = {
        {"works", works}, {"detail", works ? version : error}, {"install", library.install}};
    // An error that does not say how to get the library is of its server.
    const bool isMissing = error.contains(library.install);
    if (!options.json)
      fmt::print("{:<21}{:<4}{}\n", library.name, works ? "ok" : "no",
                 works       ? version
                 : isMissing ? "To get it: " + std::string{library.install}
                             : "Its server does not work.");
  }
  return json;
}

}  // namespace

ExitStatus runDoctor(const Options& options) {
  nlohmann::ordered_json json;
  LiveLab lab{options.servers};
  bool namedOnesWork = true;
  for (const Server server : nameableServers) {
    const bool isNamed = options.servers.contains(server);
    bool works = true;
    std::string detail;
    try {
      detail = lab.tryServer(server, wasInterrupted);
    } catch (const SystemError& error) {
      works = false;
      detail = error.what();
    }
    if (wasInterrupted()) return SystemFailed;
    namedOnesWork = namedOnesWork && (works || !isNamed);
    json[std::string{nameOf(server)}] = {
        {"works", works}, {"private", !isNamed}, {"detail", detail}};
    if (!options.json)
      fmt::print("{:<11}{:<6}{}\n", productName(server), works ? "ok" : "no", detail);
  }
  json["open_files"] = raiseOpenFileLimit();
  if (!options.json)
    fmt::print("Simulator  ok    needs no server\nOpen files {}; a live worker needs 4 to 8\n\n",
               raiseOpenFileLimit());
  json["libraries"] = tryLibraries(lab, options);
  if (wasInterrupted()) return SystemFailed;
  if (options.json)
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
  return namedOnesWork ? NothingViolated : SystemFailed;
}

ExitStatus cleanUp(const Options& options) {
  ignoreBrokenPipes();
  const int folders = removeAbandonedFolders();
  nlohmann::ordered_json json{{"folders_removed", folders}};
  if (!options.json) fmt::print("Folders of private servers removed: {}\n", folders);
  for (const auto& [server, address] : options.servers) {
    const Cleaning done = cleanServer(server, address, wasInterrupted);
    json[std::string{nameOf(server)}] = {{"removed", done.removed}, {"spared", done.spared}};
    if (!options.json) {
      fmt::print("{} at {}: runs removed: {}; spared, as alive or another's: {}\n",
                 productName(server), address.text(), done.removed, done.spared);
    }
  }
  if (options.json) fmt::print("{}\n", json.dump(2));
  return NothingViolated;
}

}  // namespace locklab
