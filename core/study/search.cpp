#include "core/study/search.h"

#include <algorithm>
#include <span>

#include "core/run/run.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/random.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

constexpr Duration shortLease = 1s;
constexpr std::int64_t smallRuns = 500;

std::size_t indexIn(Words names, const std::string& name, const char* option) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw InputError(std::string{option} + ": " +
                   Error::tr("expected {}, found {}.", listOf(names), inQuotes(name)) +
                   suggestion(name, names));
}

void addAtEachStep(FaultKind kind, const Scenario& scenario, std::vector<Fault>& faults) {
  const std::size_t before = faults.size();
  for (const Step step : stepsOf(scenario)) {
    Fault fault{.kind = kind, .before = step};
    if (!canApply(fault, scenario)) continue;
    faults.push_back(fault);
    if (!losesACall(kind)) faults.push_back({.kind = kind, .after = step});
  }
  if (faults.size() > before && kind != FaultKind::Resume) return;
  throw InputError(Error::tr("The fault {} has nothing to hit in this scenario of {}.",
                             nameOf(kind), inQuotes(scenario.recipe)));
}

// The work, a read and a write, and half each of the calls that acquire and release.
Duration longestHold(const Scenario& scenario) {
  Duration longest{};
  for (const Workload& workload : scenario.workloads()) {
    const auto takes = std::ssize(workload.takes);
    longest = std::max(
        longest, workload.work.high + (takes - 1) * workload.gap + 6 * takes * workload.latency);
  }
  return longest;
}

// Ample for every request in turn and every fault. A worker too far away ever to get the lock would
// otherwise take most of the search's time.
Duration ampleTime(const Scenario& scenario, Duration lease) {
  Duration ample = 2 * lease * (1 + std::ssize(scenario.faults));
  for (const Fault& fault : scenario.faults)
    ample += fault.at.value_or(0s) + fault.lasts.value_or(0s);
  const Duration hold = longestHold(scenario);
  for (std::int32_t i = 0; i < scenario.workerCount && ample < defaultTimeLimit; ++i) {
    const Workload workload = scenario.workloadOf(workerAt(i));
    ample += workload.start + std::min(workload.requests, 1000) * (2 * hold + workload.think.high);
  }
  return std::min<Duration>(std::chrono::ceil<std::chrono::seconds>(ample), defaultTimeLimit);
}

WorkerException& exceptionOf(Scenario& scenario, WorkerId id) {
  const auto found = std::ranges::find(scenario.exceptions, id, &WorkerException::id);
  return found != scenario.exceptions.end() ? *found
                                            : scenario.exceptions.emplace_back(WorkerException{id});
}

}  // namespace

std::optional<Property> Search::violatedIn(const Verdicts& verdicts) const {
  for (const Property property : {Property::Exclusion, Property::Stock, Property::Progress}) {
    if (find.value_or(property) == property && verdictOn(property, verdicts) == Verdict::Violated)
      return property;
  }
  return {};
}

Property parseProperty(std::string_view name) {
  return static_cast<Property>(indexIn(propertyNames, folded(name), "--find"));
}

std::vector<FaultKind> parseFaults(std::string_view names) {
  std::vector<FaultKind> faults;
  for (const std::string& name : splitAtCommas(names))
    faults.push_back(static_cast<FaultKind>(indexIn(faultNames, name, "--faults")));
  return faults;
}

class Candidates::Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(mix(seed)) {}

  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(mix(++state_) % (high - low + 1));
  }
  std::int32_t among(std::initializer_list<std::int32_t> values) { return pick(std::span{values}); }
  template <class Values>
  Values::value_type pick(const Values& values) {
    return values[mix(++state_) % values.size()];
  }
  Duration upTo(Duration longest) {
    return std::chrono::floor<std::chrono::microseconds>(draw({{}, longest}, ++state_));
  }

 private:
  std::uint64_t state_;
};

void checkSought(const Search& search) {
  const RecipeInfo& recipe = recipeOf(search.scenario);
  if (search.find == Property::Exclusion && recipe.lock.rule == OwnerRule::NoLock)
    throw InputError("--find: the recipe " + inQuotes(recipe.name) +
                     " has no lock, so no exclusion to violate.");
  if (search.find == Property::Stock && !search.scenario.usesStock())
    throw InputError(
        "--find: " +
        Error::tr("with several permits the workers only work, so there is no stock to violate."));
}

std::string titleOf(const Exploration::Bug& bug) {
  return bug.isAStall()
             ? Error::tr("A needless wait in {}", bug.scenario.recipe)
             : Error::tr("A violation of {} by {}", nameOf(bug.violated), bug.scenario.recipe);
}

Candidates::Candidates(const Search& search)
    : given_(search.scenario.origins), base_(search.scenario) {
  base_.moves.reset();
  const RecipeInfo& recipe = validate(base_);
  checkSought(search);
  const bool bySession = recipe.lock.server == Server::ZooKeeper;
  Duration& lease = bySession ? base_.session : base_.ttl;
  if (recipe.has(RecipeInfo::Expires) && !isSet(bySession ? "lock.session" : "lock.ttl"))
    lease = std::min(lease, std::max(shortLease, 4 * longestHold(base_)));
  lease_ = recipe.has(RecipeInfo::Expires) ? lease : shortLease;
  Duration shortest = std::min(lease_, shortLease);
  for (const WorkerException& own : base_.exceptions) {
    shortest = std::min(shortest, own.ttl.value_or(shortest));
    lease_ = std::max(lease_, own.ttl.value_or(lease_));
  }
  unit_ = shortest / 20;
  variesModes_ = recipe.lock.sharesReads && !isSet("workers.mode");
  if (recipe.has(RecipeInfo::Polls) && !isSet("lock.retry")) base_.retry = unit_ / 5;
  base_.origins.clear();

  fewestWorkers_ = std::min(base_.permits + 1, base_.workerCount);
  for (const WorkerException& own : base_.exceptions)
    fewestWorkers_ = std::max(fewestWorkers_, number(own.id));
  for (const Fault& fault : base_.faults) {
    if (base_.has(fault.worker)) fewestWorkers_ = std::max(fewestWorkers_, number(fault.worker));
  }
  for (const FaultKind kind : search.faults) addAtEachStep(kind, base_, faults_);
}

Scenario Candidates::at(std::int64_t index) const {
  Dice dice{mix(base_.seed) + index};
  const bool small = index < smallRuns;
  Scenario scenario = base_;
  scenario.seed = dice.between(1, 1'000'000);
  const std::int32_t most = std::clamp(small ? 3 : dice.among({3, 5, base_.workerCount}),
                                       fewestWorkers_, base_.workerCount);
  scenario.workerCount = dice.between(fewestWorkers_, most);
  // Endless runs are cut down; bugs show in the first few requests.
  scenario.duration.reset();
  if (!base_.requests || base_.requests == unlimitedRequests)
    scenario.requests = dice.between(1, small ? 2 : 3);
  varyWorkers(scenario, dice);
  for (std::int32_t left = faults_.empty() ? 0 : dice.between(1, small ? 2 : 3); left > 0; --left)
    scenario.faults.push_back(drawFault(scenario, dice));
  if (!scenario.timeLimit) scenario.timeLimit = ampleTime(scenario, lease_);
  return scenario;
}

void Candidates::varyWorkers(Scenario& scenario, Dice& dice) const {
  for (std::int32_t i = 0; i < scenario.workerCount; ++i) {
    const Workload given = scenario.workloadOf(workerAt(i));
    WorkerException& own = exceptionOf(scenario, workerAt(i));
    if (!own.start) own.start = given.start + unit_ * dice.between(0, 6);
    if (!own.latency) own.latency = given.latency + unit_ / 5 * dice.among({0, 0, 0, 1, 2, 4});
    const Duration work = unit_ * dice.among({0, 1, 2, 4});
    if (!own.work && !isSet("workers.work")) own.work = {work, work};
    if (variesModes_ && !own.mode && dice.between(0, 1) == 0) own.mode = Mode::Read;
  }
}

Fault Candidates::drawFault(const Scenario& scenario, Dice& dice) const {
  Fault fault = dice.pick(faults_);
  fault.worker = workerAt(dice.between(0, scenario.workerCount - 1));
  if (const std::int32_t nth = dice.among({1, 1, 1, 2, 3}); nth > 1) fault.nth = nth;
  const Duration lasts = dice.between(0, 1) == 0 ? 2 * unit_ : 2 * lease_;
  switch (*fault.kind) {
    case FaultKind::Kill:
    case FaultKind::KillProcess:
      if (dice.between(0, 1) == 0) fault.lasts = lasts;
      break;
    case FaultKind::Pause: fault.lasts = lasts; break;
    // Only a pause may outlast a lease.
    case FaultKind::Delay: fault.by = unit_ / 2; [[fallthrough]];
    case FaultKind::Partition: fault.lasts = 2 * unit_; break;
    case FaultKind::ClockJump: fault.by = lease_ * dice.among({-2, 2}); break;
    case FaultKind::RestartServer:
      fault.server = dice.pick(recipeOf(scenario).lock.servers());
      break;
    default: break;
  }
  return fault;
}

Scenario Candidates::shaken(Scenario scenario, std::uint64_t round) const {
  Dice dice{round};
  scenario.seed = dice.between(1, 1'000'000);
  // ZooKeeper expires sessions on its next tick.
  scenario.session += std::chrono::floor<std::chrono::milliseconds>(dice.upTo(2 * unit_));
  for (std::int32_t i = 0; i < scenario.workerCount; ++i) {
    const Workload given = scenario.workloadOf(workerAt(i));
    WorkerException& own = exceptionOf(scenario, workerAt(i));
    own.start = given.start + dice.upTo(unit_ / 3);
    own.latency = given.latency + dice.upTo(unit_ / 25);
    own.work = {given.work.low, given.work.high + unit_ / 3};
  }
  return scenario;
}

}  // namespace locklab
