#include "core/run/validate.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/history/request_id.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/move.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

/// Why the fault cannot apply to the recipe; empty if it can.
std::string objection(const Fault& fault, const RecipeInfo& recipe) {
  const LockDesign& lock = recipe.lock;
  const FaultKind kind = *fault.kind;
  if ((endsALease(kind) || hitsAServer(kind)) && !lock.server)
    return Error::tr("keeps no lock on a server");
  if (endsALease(kind) && lock.rule == OwnerRule::Counter)
    return Error::tr("keeps only a count, and nothing that is one worker's");
  if (kind == FaultKind::Remove && lock.isDatabaseLock())
    return Error::tr("has no key, row or znode to delete");
  if (lock.isDriven() && (flipsExpiry(kind) || kind == FaultKind::ClockJump))
    return Error::tr("is a library, with a clock and leases of its own");
  if (flipsExpiry(kind) && !recipe.has(RecipeInfo::Expires))
    return Error::tr("has no lock with an expiry");
  if ((kind == FaultKind::CutReplica || kind == FaultKind::Failover) && !lock.isOnOneRedis())
    return Error::tr("keeps its lock on no Redis with a replica");
  if (!losesACall(kind)) return {};
  const bool sends = fault.before == Step::Wait
                         ? recipe.has(RecipeInfo::WaitsInACall)
                         : lock.server || fault.before == Step::Read ||
                               fault.before == Step::Write || fault.before == Step::Commit;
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

void checkFault(const Fault& fault, const RecipeInfo& recipe, const std::vector<Step>& steps,
                Server store) {
  const auto step = fault.before ? fault.before : fault.after;
  if (step && !std::ranges::contains(steps, *step)) {
    std::vector<std::string_view> names;
    names.reserve(steps.size());
    for (const Step own : steps) names.push_back(nameOf(own));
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

void checkPermits(const Scenario& scenario, const RecipeInfo& recipe) {
  if (scenario.permits == 1) return;
  if (!recipe.has(RecipeInfo::HasPermits)) {
    refuse(
        scenario.origins, "lock.permits",
        Error::tr(
            "expected 1: the recipe \"{}\" is no semaphore. Try redis-semaphore or zk-semaphore.",
            recipe.name));
  }
  if (scenario.fencing)
    refuse(scenario.origins, "lock.fencing",
           Error::tr("expected false: with several permits there is no stock to fence."));
}

/// Why the recipe cannot serve such a worker, and the key that says so.
using Objection = std::optional<std::pair<std::string_view, std::string>>;

Objection objectionToTakes(const Workload& workload, const Scenario& scenario,
                           const RecipeInfo& recipe, std::string_view firstLock) {
  const bool isFirstOnly = std::ranges::all_of(
      workload.takes, [&](const std::string& name) { return name == firstLock; });
  if (recipe.lock.rule == OwnerRule::NoLock && (workload.takes.size() > 1 || !isFirstOnly))
    return {{"takes", Error::tr("the recipe \"{}\" has no lock to take.", recipe.name)}};
  if (recipe.lock.rule == OwnerRule::RowLock && !isFirstOnly)
    return {{"takes", Error::tr("expected one name: the only lock of \"{}\" is the stock's row.",
                                recipe.name)}};
  if (scenario.fencing && !isFirstOnly)
    return {
        {"takes",
         Error::tr(
             "expected one name with lock.fencing: the tokens of two locks cannot be compared.")}};
  for (const std::string& name : workload.takes) {
    if (findRequestId(name).worker != WorkerId::None)
      return {{"takes", Error::tr("{} would be taken for a request id. Choose another name.",
                                  inQuotes(name))}};
  }
  return {};
}

Objection objectionToJob(const Workload& workload, const Scenario& scenario,
                         const RecipeInfo& recipe) {
  const bool reads = workload.mode == Mode::Read;
  const bool commitsLate = workload.commit == Commit::AfterRelease;
  if ((reads || commitsLate) && !scenario.usesStock())
    return {{reads ? "mode" : "commit",
             Error::tr("does not apply: with several permits the workers only work.")}};
  if (reads && recipe.has(RecipeInfo::SellsByItself) && recipe.lock.rule == OwnerRule::NoLock)
    return {{"mode", Error::tr("expected write: the recipe \"{}\" can only sell.", recipe.name)}};
  if (commitsLate &&
      (recipe.has(RecipeInfo::SellsByItself) || recipe.lock.rule == OwnerRule::NoLock))
    return {{"commit",
             Error::tr("expected at-once: the recipe \"{}\" has no release apart from its sale.",
                       recipe.name)}};
  if (commitsLate && scenario.store != Server::MySql)
    return {
        {"commit", Error::tr("after-release needs store = \"mysql\", which has transactions.")}};
  return {};
}

void checkWorkers(const Scenario& scenario, const RecipeInfo& recipe) {
  const std::string firstLock = scenario.lockNames().front();
  const std::vector<Workload> workloads = scenario.workloads();
  for (std::size_t i = 0; i < workloads.size(); ++i) {
    Objection objection = objectionToTakes(workloads[i], scenario, recipe, firstLock);
    if (!objection) objection = objectionToJob(workloads[i], scenario, recipe);
    if (!objection) continue;
    const auto& [key, why] = *objection;
    const auto own = std::ranges::find(scenario.exceptions, workerAt(i), &WorkerException::id);
    const std::string ownKey = std::string{"worker."} += key;
    if (own != scenario.exceptions.end() && !textOf(*own, ownKey).empty())
      refuse(own->origins, ownKey, why);
    refuse(scenario.origins, std::string{"workers."} += key, why);
  }
}

void checkDriven(const Scenario& scenario) {
  if (scenario.workerCount > mostDrivenWorkers)
    refuse(
        scenario.origins, "workers.count",
        Error::tr("a library has at most {} workers, since each is a process.", mostDrivenWorkers));
  if (!scenario.expiry)
    refuse(scenario.origins, "lock.expiry",
           Error::tr("expected true: a library has leases of its own."));
}

void checkMoves(const Scenario& scenario) {
  const auto refuseMoves = [&](std::string_view why) { refuse(scenario.origins, "moves", why); };
  if (const std::string why = objectionToMoves(scenario); !why.empty()) refuseMoves(why);
  if (scenario.store != Server::Redis) refuseMoves(Error::tr("needs {}.", "store = \"redis\""));
  if (scenario.anyWorker([](const Workload& own) {
        return own.start > 0s || own.latency > 0s || own.gap > 0s || own.think.high > 0s;
      }))
    refuseMoves(
        Error::tr("takes the place of times. Remove it, or set no stagger, start, "
                  "latency, gap or think."));
  for (const Move& move : *scenario.moves) {
    if (move.type == Move::Type::Wait) continue;
    const std::optional<FaultKind> fault = faultOf(move.type);
    if (!scenario.has(move.worker) || (fault && !canApply({fault, move.worker}, scenario)))
      refuseMoves(Error::tr("{} does not apply to this scenario.", inQuotes(toText(move))));
  }
}

}  // namespace

std::string objectionToSimulating(const Scenario& scenario) {
  if (!recipeOf(scenario).lock.isDriven()) return {};
  return Error::tr(
      "{} is a real library in a process of its own, whose time and order the simulator cannot "
      "set. Run it live, or audit it.",
      inQuotes(scenario.recipe));
}

void checkCanBeSimulated(const Scenario& scenario) {
  if (const std::string why = objectionToSimulating(scenario); !why.empty())
    refuse(scenario.origins, "recipe", why);
}

std::string objectionToMoves(const Scenario& scenario) {
  const RecipeInfo& recipe = recipeOf(scenario);
  if (recipe.lock.isDriven()) return objectionToSimulating(scenario);
  if (scenario.workerCount > mostMovedWorkers)
    return Error::tr("orders can be chosen for at most {} workers.", mostMovedWorkers);
  if (recipe.lock.server == Server::MySql || scenario.hasLateCommits() ||
      recipe.store == Server::MySql)
    return Error::tr("orders can be chosen on Redis and ZooKeeper, and this needs MySQL.");
  if (recipe.lock.rule == OwnerRule::Majority || recipe.lock.renews)
    return Error::tr(
        "a worker of {} makes several calls at once, as a watchdog or Redlock does, and a move "
        "orders only one.",
        inQuotes(scenario.recipe));
  if (recipe.has(RecipeInfo::SharesAProcess))
    return Error::tr(
        "the workers of {} also wait for each other inside their process, which no "
        "move orders.",
        inQuotes(scenario.recipe));
  return {};
}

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
  if (scenario.script && scenario.workerCount > mostScriptedWorkers)
    refuse(scenario.origins, "workers.count",
           Error::tr("a script has at most {} workers.", mostScriptedWorkers));
  if (recipe.lock.isDriven()) checkDriven(scenario);
  checkPermits(scenario, recipe);
  checkWorkers(scenario, recipe);
  const std::vector<Step> steps = stepsOf(scenario);
  for (const Fault& fault : scenario.faults) checkFault(fault, recipe, steps, storeOf(scenario));
  if (scenario.moves) checkMoves(scenario);
  return recipe;
}

std::vector<Step> stepsOf(const Scenario& scenario) {
  std::vector<Step> steps = recipeOf(scenario).steps;
  if (!scenario.usesStock())
    std::erase_if(steps, [](Step step) { return step == Step::Read || step == Step::Write; });
  if (scenario.hasLateCommits()) steps.push_back(Step::Commit);
  return steps;
}

Server storeOf(const Scenario& scenario) {
  return recipeOf(scenario).store.value_or(scenario.store);
}

bool canApply(const Fault& fault, const Scenario& scenario) {
  return objection(fault, recipeOf(scenario)).empty() &&
         (fault.kind != FaultKind::KillProcess || scenario.processes > 0);
}

}  // namespace locklab
