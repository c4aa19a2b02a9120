#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "backends/live/clean.h"
#include "backends/live/live_lab.h"
#include "backends/servers/private_folder.h"
#include "backends/system/descriptor.h"
#include "backends/system/interrupts.h"
#include "core/scenario/errors.h"

namespace locklab {

ExitStatus runDoctor(const Options& options) {
  nlohmann::ordered_json json;
  bool namedOnesWork = true;
  for (const Server server : nameableServers) {
    const bool isNamed = options.servers.contains(server);
    bool works = true;
    std::string detail;
    try {
      detail = LiveLab{options.servers}.tryServer(server, wasInterrupted);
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
  if (options.json) {
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
  } else {
    fmt::print("Simulator  ok    needs no server\nOpen files {}; a live worker needs 4 to 8\n",
               raiseOpenFileLimit());
  }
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
