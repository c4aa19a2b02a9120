#pragma once

#include "backends/servers/servers.h"
#include "core/analysis/report.h"
#include "core/recipes/recipe_info.h"
#include "core/run/audience.h"

namespace locklab {

/// Plays scenarios on live servers, one after another. Use it from one thread, which outlives it.
class LiveLab {
 public:
  explicit LiveLab(NamedServers named = {});

  /// Throws InputError for a bad scenario, and SystemError.
  Report run(const Scenario& scenario, Audience& audience);
  void setNamed(NamedServers named) { servers_.setNamed(std::move(named)); }
  /// Makes a short run that uses only this server, and returns what it is. Throws SystemError.
  std::string tryServer(Server server, const std::function<bool()>& wantsStop);
  /// The same for a bundled driver. Returns its library's name and version.
  std::string tryLibrary(const RecipeInfo& library, const std::function<bool()>& wantsStop);

 private:
  Servers servers_;
};

}  // namespace locklab
