#pragma once

#include <string>

#include "core/analysis/headline.h"

namespace locklab {

struct WorkerReport : WorkerFigures {
  std::optional<std::int32_t> pid;
};

/// The outcome of a whole run. `docs/report.md` defines each figure.
struct Report {
  /// As it ran, with the faults that were clicked after its own.
  Scenario scenario;
  std::string engine;
  Ending ending{};
  Headline headline;
  std::vector<Finding> findings;
  std::vector<MissedFault> faultsMissed;
  std::optional<MissedFault> moveMissed;
  std::vector<OpenWait> waiting;
  /// These three are of drivers.
  std::string library;
  std::int64_t errors = 0;
  std::vector<DriverLog::Trouble> driverTroubles;

  std::int32_t stockFinal = 0;
  Tally requests;
  std::int64_t lostUpdates = 0;
  std::int64_t oversold = 0;
  std::int32_t mostHolders = 0;
  std::int64_t foreignReleases = 0;
  Duration medianWait{};
  Duration wait95{};
  Duration wait99{};
  Duration longestStall{};
  /// What ZooKeeper granted, if it holds the lock.
  std::optional<Duration> session;
  double overtakenShare = 0;
  double wakeUpsPerRelease = 0;
  std::int64_t commands = 0;
  double commandsPerRequest = 0;
  Duration elapsed{};
  double requestsPerSecond = 0;
  Duration wall{};
  std::int64_t events = 0;
  std::vector<WorkerReport> workers;

  const Verdicts& verdicts() const { return headline.verdicts; }
};

/// `state` is the state after the last event.
Report makeReport(const RunHeader& header, const Analysis& analysis, const State& state,
                  Duration wall);

/// A ratio with nothing to divide by is 0.
constexpr double share(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string toJson(const Report& report);
/// A summary for a terminal.
std::string toText(const Report& report);

}  // namespace locklab
