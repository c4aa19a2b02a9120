#include "core/study/orders.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/run/run.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/move.h"
#include "core/text/phrases.h"

namespace locklab {

Scenario fitForMoves(Scenario scenario) {
  const std::vector<Workload> workloads = scenario.workloads();
  const Duration shortestTtl = std::ranges::min(workloads, {}, &Workload::ttl).ttl;
  const Duration longestTtl = std::ranges::max(workloads, {}, &Workload::ttl).ttl;
  std::int64_t takes = 0;
  for (const Workload& workload : workloads) takes += std::ssize(workload.takes);
  // So that all can run out of patience, one after another, within one lease.
  const auto shorten = [&](std::optional<Duration>& patience) {
    if (patience)
      patience = std::chrono::ceil<std::chrono::milliseconds>(
          std::min(*patience, shortestTtl / (2 * takes)));
  };

  scenario.faults.clear();
  scenario.moves.reset();
  scenario.store = Server::Redis;
  scenario.timeLimit = std::min<Duration>(defaultTimeLimit + 12 * longestTtl, longestDuration);
  scenario.requests = 1;
  scenario.duration.reset();
  scenario.think = {};
  scenario.stagger = scenario.latency = scenario.gap = {};
  scenario.retry = std::max<Duration>(std::min(scenario.retry, shortestTtl / 8), 1ms);
  shorten(scenario.patience);
  for (WorkerException& own : scenario.exceptions) {
    own = {.id = own.id,
           .takes = own.takes,
           .mode = own.mode,
           .patience = own.patience,
           .ttl = own.ttl};
    shorten(own.patience);
  }
  std::erase_if(scenario.exceptions, [](const WorkerException& own) {
    return !own.takes && !own.mode && !own.patience && !own.ttl;
  });
  return scenario;
}

std::string objectionToAllOrders(const Search& search) {
  Scenario scenario = search.scenario;
  scenario.moves.reset();
  validate(scenario);
  if (std::string why = objectionToMoves(scenario); !why.empty()) return why;
  for (const FaultKind kind : search.faults) {
    if (!moveOf(kind))
      return Error::tr(
          "the fault {} is no move. The moves are kill, lose-request, lose-reply, disconnect and "
          "expire, which stands for a long pause too.",
          inQuotes(nameOf(kind)));
  }
  return {};
}

std::optional<Search> partForAllOrders(Search search, std::int32_t fewWorkers) {
  constexpr std::size_t littleMemory = 64 << 20;
  Scenario& scenario = search.scenario;
  scenario.faults.clear();
  scenario.workerCount = std::min(scenario.workerCount, std::max(fewWorkers, scenario.permits + 1));
  std::erase_if(scenario.exceptions,
                [&](const WorkerException& own) { return !scenario.has(own.id); });
  std::erase_if(search.faults, [](FaultKind kind) { return !moveOf(kind); });
  search.all = {.mostBytes = littleMemory, .mayDropWorkers = true};
  if (!objectionToAllOrders(search).empty()) return {};
  return search;
}

Message boundsOf(const Search& search, std::int32_t mostPolls) {
  const std::int64_t workers = search.scenario.workerCount;
  std::vector<std::string_view> names;
  names.reserve(search.faults.size());
  for (const FaultKind kind : search.faults) names.push_back(nameOf(kind));
  Message text =
      names.empty() || search.all->mostFaults == 0
          ? Message{phrase::boundsWithNoFault, {workers}}
          : Message{phrase::boundsWithFaults,
                    {workers, search.all->mostFaults, fmt::format("{}", fmt::join(names, ", "))}};
  text = joined(std::move(text), {phrase::boundsOfTime, {mostPolls}});
  return search.scenario.script ? joined(std::move(text), {phrase::boundsOfAScript}) : text;
}

Message verdictOf(const Exploration& result) {
  Message sampled{result.bug ? phrase::foundBySampling : phrase::noneBySampling, {result.runs}};
  if (!result.coverage) return sampled;
  const auto& [states, cap, mostPolls, bounds] = *result.coverage;
  // In the order of Coverage::Cap.
  constexpr std::array phrases{phrase::noneInAnyOrder, phrase::foundInAnOrder,
                               phrase::ordersOutOfMemory, phrase::ordersTooLong,
                               phrase::ordersUndecided};
  Message text = joined({phrases.at(std::to_underlying(cap)), {states}}, bounds);
  if (result.bug && result.bug->isAStall())
    return joined({phrase::foundAStall, {result.bug->report.longestStall}}, std::move(text));
  if (!result.hasSampled) return text;
  return result.bug ? sampled : joined(std::move(text), sampled);
}

}  // namespace locklab
