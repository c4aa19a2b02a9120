#include "tests/support/random_scenario.h"

#include <random>

#include "core/recipes/catalogue.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"

namespace locklab::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  std::int32_t below(std::size_t end) { return static_cast<std::int32_t>(bits_() % end); }
  bool oneIn(std::size_t cases) { return below(cases) == 0; }
  template <class Value>
  Value among(const std::vector<Value>& values) {
    return values[below(values.size())];
  }
  Duration milliseconds(const std::vector<int>& values) { return 1ms * among(values); }

 private:
  std::mt19937_64 bits_;
};

Fault drawFault(const Scenario& scenario, Dice& dice) {
  using enum FaultKind;
  const RecipeInfo& recipe = recipeOf(scenario);
  const FaultKind kind =
      dice.oneIn(2) ? dice.among<FaultKind>({Kill, Pause, Pause, Partition, Partition})
                    : static_cast<FaultKind>(dice.below(static_cast<std::size_t>(Abandon)));
  Fault fault{kind, workerAt(dice.below(scenario.workerCount))};
  if (losesACall(kind) || (kind != Resume && dice.oneIn(2))) {
    (losesACall(kind) || dice.oneIn(2) ? fault.before : fault.after) =
        dice.among(stepsOf(scenario));
    if (dice.oneIn(4)) fault.nth = 2;
  } else {
    fault.at = 1ms * dice.below(1500);
    if (!hitsOneWorker(kind)) fault.worker = WorkerId::None;
  }

  const bool canEnd =
      kind == Kill || kind == KillProcess || kind == Pause || kind == Partition || kind == Delay;
  if (canEnd && !dice.oneIn(3)) fault.lasts = dice.milliseconds({1, 30, 270, 730, 1900});
  if (kind == Delay) fault.by = dice.milliseconds({1, 17, 310});
  if (kind == ClockJump) fault.by = dice.milliseconds({-3000, -3, 3, 3000});
  std::vector<Server> servers = recipe.lock.servers();
  if (kind == RestartServer && !servers.empty()) fault.server = dice.among(servers);
  servers.push_back(storeOf(scenario));
  if (kind == Partition && dice.oneIn(2)) fault.from = ServerSet::None | dice.among(servers);
  return fault;
}

}  // namespace

Scenario randomScenario(std::string_view recipe, std::uint64_t seed) {
  Dice dice{seed};
  Scenario scenario{.recipe = std::string{recipe},
                    .seed = dice.below(1000),
                    .timeLimit = 15s,
                    .workerCount = 2 + dice.below(3),
                    .processes = dice.below(3),
                    .requests = 1 + dice.below(2),
                    .stagger = dice.milliseconds({0, 43, 210}),
                    .expiry = !dice.oneIn(4),
                    .ttl = dice.milliseconds({500, 1000}),
                    .retry = 23ms,
                    .session = dice.milliseconds({600, 1000})};
  const RecipeInfo& info = recipeOf(scenario);
  scenario.store =
      info.store.value_or(dice.among<Server>({Server::Redis, Server::ZooKeeper, Server::MySql}));
  scenario.fencing = info.has(RecipeInfo::Fences) && dice.oneIn(4);
  for (std::int32_t i = 0; i < scenario.workerCount; ++i) {
    const Duration work = dice.milliseconds({0, 57, 57, 380, 380, 810, 1370});
    scenario.exceptions.push_back({.id = workerAt(i),
                                   .work = DurationRange{work, work + work / 9},
                                   .latency = dice.milliseconds({0, 0, 0, 0, 3, 11, 130})});
  }
  for (std::int32_t left = dice.below(5); left > 0;) {
    const Fault fault = drawFault(scenario, dice);
    if (!canApply(fault, scenario)) continue;
    scenario.faults.push_back(fault);
    --left;
  }
  return scenario;
}

Scenario randomWiderScenario(std::string_view recipe, std::uint64_t seed) {
  const Scenario plain = randomScenario(recipe, seed);
  const RecipeInfo& info = recipeOf(plain);
  for (Dice dice{~seed};;) {
    Scenario scenario = plain;
    if (info.has(RecipeInfo::HasPermits)) scenario.permits = 1 + dice.below(2);
    scenario.gap = dice.milliseconds({0, 71});
    const auto takes = dice.among<std::vector<std::vector<std::string>>>(
        {{{"lock"}},
         {{"lock"}},
         {{"a", "b"}},
         {{"a"}, {"a", "a"}},
         {{"a"}, {"b"}, {"a", "b"}, {"b", "a"}, {"b", "c", "a"}}});
    const bool commitsLate = dice.oneIn(4);
    if (commitsLate) scenario.store = Server::MySql;
    for (WorkerException& own : scenario.exceptions) {
      own.takes = dice.among(takes);
      if (dice.oneIn(4)) own.mode = Mode::Read;
      if (dice.oneIn(4)) own.patience = dice.milliseconds({0, 140, 900});
      if (dice.oneIn(6)) own.ttl = dice.milliseconds({300, 1700});
      if (commitsLate && !dice.oneIn(3)) own.commit = Commit::AfterRelease;
    }
    if (dice.oneIn(3)) {
      Fault fault = drawFault(scenario, dice);
      scenario.faults.push_back(dice.oneIn(2) ? fault
                                              : Fault{FaultKind::Abandon, workerAt(0), fault.at,
                                                      fault.before, fault.after});
    }
    try {
      validate(scenario);
      return scenario;
    } catch (const InputError&) {
      continue;  // This recipe cannot do that.
    }
  }
}

}  // namespace locklab::test
