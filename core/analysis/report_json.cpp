#include <nlohmann/json.hpp>

#include "core/analysis/report.h"

namespace locklab {
namespace {

using Json = nlohmann::ordered_json;

Json findingsJson(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"kind", nameOf(finding.kind)},
                    {"at_s", toSeconds(finding.at)},
                    {"workers", finding.workers},
                    {"text", render(finding.text)}});
    for (const Time read : finding.reads) list.back()["reads_s"].push_back(toSeconds(read));
    for (const Time write : finding.writes) list.back()["writes_s"].push_back(toSeconds(write));
  }
  return list;
}

Json workersJson(const std::vector<WorkerReport>& workers) {
  Json list = Json::array();
  for (const WorkerReport& worker : workers) {
    list.push_back(
        {{"id", list.size() + 1},
         {"pid", worker.pid ? Json(*worker.pid) : Json()},
         {"grants", worker.grants},
         {"first_grant_s", worker.firstGrant ? Json(toSeconds(*worker.firstGrant)) : Json()},
         {"longest_wait_s", toSeconds(worker.longestWait)}});
  }
  return list;
}

}  // namespace

std::string toJson(const Report& report) {
  constexpr std::array endings{"finished", "stuck", "time-limit", "stopped", "failed", "cut-short"};
  const Json json{
      {"title", report.title},
      {"recipe", report.recipe},
      {"engine", report.engine},
      {"seed", report.seed},
      {"ended", endings[static_cast<std::size_t>(report.ending)]},
      {"exclusion", nameOf(report.verdicts().exclusion)},
      {"stock", nameOf(report.verdicts().stock)},
      {"progress", nameOf(report.verdicts().progress)},
      {"findings", findingsJson(report.findings)},
      {"stock_initial", report.stockInitial},
      {"stock_final", report.stockFinal},
      {"sold", report.requests.sold},
      {"sold_out", report.requests.soldOut},
      {"turned_away", report.requests.turnedAway},
      {"fenced", report.requests.fenced},
      {"in_doubt", report.requests.inDoubt},
      {"unfinished", report.requests.unfinished()},
      {"lost_updates", report.lostUpdates},
      {"oversold", report.oversold},
      {"max_holders", report.mostHolders},
      {"foreign_releases", report.foreignReleases},
      {"overtaken_share", report.overtakenShare},
      {"wakeups_per_release", report.wakeUpsPerRelease},
      {"commands", report.commands},
      {"commands_per_request", report.commandsPerRequest},
      {"elapsed_s", toSeconds(report.elapsed)},
      {"requests_per_s", report.requestsPerSecond},
      {"wall_s", toSeconds(report.wall)},
      {"events", report.events},
      {"workers", workersJson(report.workers)},
  };
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace locklab
