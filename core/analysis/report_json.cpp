#include <nlohmann/json.hpp>

#include "core/analysis/report.h"
#include "core/scenario/keys.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

using Json = nlohmann::ordered_json;

Json findingsJson(const std::vector<Finding>& findings, const std::vector<std::string>& lockNames) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"kind", nameOf(finding.kind)},
                    {"at_s", toSeconds(finding.at)},
                    {"workers", finding.workers},
                    {"blames", finding.cause.blames},
                    {"text", render(finding.cause.text)}});
    for (const LockId lock : finding.locks)
      list.back()["locks"].push_back(lockNames[indexOf(lock)]);
    for (const Time read : finding.reads) list.back()["reads_s"].push_back(toSeconds(read));
    for (const Time write : finding.writes) list.back()["writes_s"].push_back(toSeconds(write));
  }
  return list;
}

Json missedJson(const std::vector<MissedFault>& faults) {
  Json list = Json::array();
  for (const MissedFault& fault : faults) list.push_back(fault.number);
  return list;
}

Json waitingJson(const std::vector<OpenWait>& waits) {
  Json list = Json::array();
  for (const OpenWait& wait : waits) {
    list.push_back({{"worker", wait.worker},
                    {"waited_s", toSeconds(wait.waited)},
                    {"text", render(wait.text)}});
  }
  return list;
}

Json troublesJson(const std::vector<DriverLog::Trouble>& troubles) {
  Json list = Json::array();
  for (const auto& [worker, at, text] : troubles)
    list.push_back({{"worker", worker}, {"at_s", toSeconds(at)}, {"text", render(text)}});
  return list;
}

/// Each key under its section, as in a file.
template <class Table>
Json settingsJson(const Table& table) {
  Json json = Json::object();
  for (const Key<Table>& key : keysOf<Table>()) {
    const std::optional<std::string> text = key.print(table);
    if (!text) continue;
    const std::size_t dot = key.name.find('.');
    Json& section =
        dot == std::string_view::npos ? json : json[std::string{key.name.substr(0, dot)}];
    section[std::string{key.name.substr(dot + 1)}] =
        key.isList             ? (text->empty() ? Json::array() : Json(splitAtCommas(*text)))
        : key.isLiteral(*text) ? Json::parse(*text)
                               : Json(*text);
  }
  return json;
}

Json scenarioJson(const Scenario& scenario) {
  Json json = settingsJson(scenario);
  if (scenario.script) {
    json.erase("recipe");
    json["script"] = scenario.script->text;
  }
  for (const char* list : {"worker", "fault"}) json[list] = Json::array();
  for (const WorkerException& own : scenario.exceptions)
    json["worker"].push_back(settingsJson(own)["worker"]);
  for (const Fault& fault : scenario.faults) json["fault"].push_back(settingsJson(fault)["fault"]);
  return json;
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
      {"title", report.scenario.title},
      {"recipe", report.scenario.recipe},
      {"library", report.library.empty() ? Json() : Json(report.library)},
      {"engine", report.engine},
      {"seed", report.scenario.seed},
      {"ended", endings[static_cast<std::size_t>(report.ending)]},
      {"exclusion", nameOf(report.verdicts().exclusion)},
      {"stock", nameOf(report.verdicts().stock)},
      {"progress", nameOf(report.verdicts().progress)},
      {"findings", findingsJson(report.findings, report.scenario.lockNames())},
      {"faults_missed", missedJson(report.faultsMissed)},
      {"move_missed", report.moveMissed ? Json(report.moveMissed->number) : Json()},
      {"waiting", waitingJson(report.waiting)},
      {"driver_troubles", troublesJson(report.driverTroubles)},
      {"stock_initial", report.scenario.stock},
      {"stock_final", report.stockFinal},
      {"served", report.requests.served()},
      {"sold", report.requests.sold},
      {"sold_out", report.requests.soldOut},
      {"turned_away", report.requests.turnedAway},
      {"gave_up", report.requests.gaveUp},
      {"lost_lock", report.requests.lostLock},
      {"errors", report.errors},
      {"fenced", report.requests.fenced},
      {"in_doubt", report.requests.inDoubt},
      {"unfinished", report.requests.unfinished()},
      {"lost_updates", report.lostUpdates},
      {"oversold", report.oversold},
      {"max_holders", report.mostHolders},
      {"foreign_releases", report.foreignReleases},
      {"wait_p50_s", toSeconds(report.medianWait)},
      {"wait_p95_s", toSeconds(report.wait95)},
      {"wait_p99_s", toSeconds(report.wait99)},
      {"longest_stall_s", toSeconds(report.longestStall)},
      {"session_s", report.session ? Json(toSeconds(*report.session)) : Json()},
      {"overtaken_share", report.overtakenShare},
      {"wakeups_per_release", report.wakeUpsPerRelease},
      {"commands", report.commands},
      {"commands_per_request", report.commandsPerRequest},
      {"elapsed_s", toSeconds(report.elapsed)},
      {"requests_per_s", report.requestsPerSecond},
      {"wall_s", toSeconds(report.wall)},
      {"events", report.events},
      {"workers", workersJson(report.workers)},
      {"scenario", scenarioJson(report.scenario)},
  };
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace locklab
