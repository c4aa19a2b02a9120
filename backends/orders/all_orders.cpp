#include "backends/orders/all_orders.h"

#include "backends/orders/sweep.h"
#include "core/scenario/errors.h"
#include "core/study/orders.h"

namespace locklab {
namespace {

Scenario withoutWorker(Scenario scenario, WorkerId worker) {
  std::erase_if(scenario.exceptions, [&](const WorkerException& own) { return own.id == worker; });
  for (WorkerException& own : scenario.exceptions) {
    if (own.id > worker) own.id = workerAt(indexOf(own.id) - 1);
  }
  --scenario.workerCount;
  return scenario;
}

/// Each has one fault or one worker fewer.
std::vector<Search> smallerThan(const Search& search) {
  std::vector<Search> smaller;
  if (!search.faults.empty() && search.all->mostFaults > 0)
    --smaller.emplace_back(search).all->mostFaults;
  const Scenario& scenario = search.scenario;
  for (std::int32_t id = scenario.workerCount; id > 0 && scenario.workerCount > 1; --id) {
    smaller.emplace_back(search).scenario = withoutWorker(scenario, static_cast<WorkerId>(id));
    if (scenario.exceptions.empty()) break;
  }
  return smaller;
}

}  // namespace

Exploration tryAllOrders(Search search, const Player& simulate,
                         const std::function<void(double)>& onProgress) {
  const auto began = std::chrono::steady_clock::now();
  if (const std::string why = objectionToAllOrders(search); !why.empty())
    throw InputError(Error::tr("All orders cannot be tried: {}", why));
  search.scenario = fitForMoves(search.scenario);
  checkSought(search);
  Exploration result = orders::Sweep{search, simulate, onProgress}.run();
  while (result.coverage->cap == Coverage::Cap::Memory && search.all->mayDropWorkers &&
         search.all->opening.empty() && search.scenario.workerCount > 2) {
    search.scenario =
        withoutWorker(search.scenario, static_cast<WorkerId>(search.scenario.workerCount));
    result = orders::Sweep{search, simulate, onProgress}.run();
  }
  result.coverage->bounds = boundsOf(search, result.coverage->mostPolls);

  const auto findsTheSame = [&](const Search& smaller) {
    std::optional<Exploration::Bug> bug = orders::Sweep{smaller, simulate, onProgress}.run().bug;
    if (!bug || bug->violated != result.bug->violated || bug->isAStall() != result.bug->isAStall())
      return false;
    result.bug = std::move(bug);
    search = smaller;
    return true;
  };
  while (result.bug && search.all->opening.empty() && search.all->shrinks &&
         std::ranges::any_of(smallerThan(search), findsTheSame))
    continue;
  if (result.bug)
    result.bug->report.scenario.title = result.bug->scenario.title = titleOf(*result.bug);
  result.wall = std::chrono::steady_clock::now() - began;
  return result;
}

std::vector<Move> choicesAfter(const Search& search) {
  orders::Rules rules{search};
  orders::Troupe troupe;
  orders::World world = rules.first(troupe);
  for (const Move& move : search.all->opening) rules.make(move, world, troupe);
  return rules.choicesIn(world);
}

}  // namespace locklab
