#include "core/run/validate.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

/// Why the fault cannot apply to the recipe; empty if it can.
std::string objection(const Fault& fault, const RecipeInfo& recipe) {
  const LockDesign& lock = recipe.lock;
  const FaultKind kind = *fault.kind;
  if ((endsALease(kind) || hitsAServer(kind)) && !lock.server)
    return Error::tr("keeps no lock on a server");
  if (kind == FaultKind::Remove && lock.isDatabaseLock())
    return Error::tr("has no key, row or znode to delete");
  if (flipsExpiry(kind) && !recipe.has(RecipeInfo::Expires))
    return Error::tr("has no lock with an expiry");
  const bool onOneRedis = lock.server == Server::Redis && lock.rule == OwnerRule::OneEntry;
  if ((kind == FaultKind::CutReplica || kind == FaultKind::Failover) && !onOneRedis)
    return Error::tr("keeps its lock on no Redis with a replica");
  if (!losesACall(kind)) return {};
  const bool sends = fault.before == Step::Wait
                         ? recipe.has(RecipeInfo::WaitsInACall)
                         : lock.server || fault.before == Step::Read || fault.before == Step::Write;
  return sends ? "" : Error::tr("sends nothing at this step");
}

void checkServer(const Fault& fault, std::string_view key, Server server, ServerSet allowed) {
  if (contains(allowed, server)) return;
  refuse(fault.origins, key,
         key == "fault.server" ? Error::tr("expected {}, which holds the lock, found \"{}\".",
                                           listOf(namesIn(allowed)), nameOf(server))
                               : Error::tr("expected {}, which this run uses, found \"{}\".",
                                           listOf(namesIn(allowed)), nameOf(server)));
}

void checkFault(const Fault& fault, const RecipeInfo& recipe, Server store) {
  const auto step = fault.before ? fault.before : fault.after;
  if (step && std::ranges::find(recipe.steps, *step) == recipe.steps.end()) {
    std::vector<std::string_view> names;
    names.reserve(recipe.steps.size());
    for (const Step own : recipe.steps) names.push_back(nameOf(own));
    refuse(fault.origins, fault.before ? "fault.before" : "fault.after",
           Error::tr("expected a step of the recipe \"{}\" ({}), found \"{}\".", recipe.name,
                     listOf(names), nameOf(*step)));
  }
  if (fault.worker == WorkerId::Holder && recipe.lock.rule == OwnerRule::NoLock) {
    refuse(
        fault.origins, "fault.worker",
        Error::tr("expected a number: the recipe \"{}\" has no lock, so no holder.", recipe.name));
  }
  if (const std::string reason = objection(fault, recipe); !reason.empty()) {
    refuse(fault.origins, "fault.do",
           Error::tr("{} cannot apply: the recipe \"{}\" {}.", nameOf(*fault.kind), recipe.name,
                     reason));
  }

  ServerSet lockServers{};
  for (const Server server : recipe.lock.servers()) lockServers = lockServers | server;
  if (fault.server) checkServer(fault, "fault.server", *fault.server, lockServers);
  for (std::size_t i = 0; fault.from && i < serverNames.size(); ++i) {
    const auto server = static_cast<Server>(i);
    if (contains(*fault.from, server))
      checkServer(fault, "fault.from", server, lockServers | store);
  }
}

}  // namespace

const RecipeInfo& validate(const Scenario& scenario) {
  checkConsistency(scenario);
  const RecipeInfo& recipe = recipeOf(scenario);
  if (scenario.fencing && !recipe.has(RecipeInfo::Fences)) {
    refuse(scenario.origins, "lock.fencing",
           Error::tr("expected false: the grants of \"{}\" carry no number to fence with.",
                     recipe.name));
  }
  const Scenario defaults;
  if (storeOf(scenario) != scenario.store && scenario.store != defaults.store) {
    refuse(scenario.origins, "store",
           Error::tr("expected {}, where the recipe \"{}\" does its work.",
                     nameOf(storeOf(scenario)), recipe.name));
  }
  for (const Fault& fault : scenario.faults) checkFault(fault, recipe, storeOf(scenario));
  return recipe;
}

Server storeOf(const Scenario& scenario) {
  return recipeOf(scenario).store.value_or(scenario.store);
}

bool canApply(const Fault& fault, const Scenario& scenario) {
  return objection(fault, recipeOf(scenario)).empty() &&
         (fault.kind != FaultKind::KillProcess || scenario.processes > 0);
}

}  // namespace locklab
