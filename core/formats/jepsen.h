#pragma once

#include <string>
#include <vector>

#include "core/formats/export.h"

namespace locklab {

/// Its `workers` are lanes, and its text names the processes.
struct JepsenFinding : Finding {
  /// Of the first entry that cannot be explained: its `:index`, or else its position from 0.
  std::int64_t index = 0;
  /// Where that entry is in the file.
  std::size_t line = 0;
};

/// A Jepsen mutex history, judged, and laid out as a run for a RunRecord to take.
struct JepsenHistory {
  RunHeader header;
  std::vector<Event> events;
  /// The processes that used each worker's lane: "0, 5, 10, …".
  std::vector<std::string> laneNames;
  /// Whether it is linearizable against a mutex with no owner. An Analysis of `events` cannot tell.
  Verdict exclusion = Verdict::Ok;
  /// At most one, since nothing after it can be judged.
  std::vector<JepsenFinding> findings;
};

/// Throws InputError, with the file and line.
JepsenHistory readJepsenFile(const std::string& path, const Progress& progress = {});
/// `source` is the file's path, for errors and the title. Its ending tells JSON from EDN.
JepsenHistory readJepsenText(std::string_view text, const std::string& source,
                             const Progress& progress = {});

/// The verdict in a few words.
Message headlineOf(const JepsenHistory& history);
std::string toJson(const JepsenHistory& history);
/// A summary for a terminal.
std::string toText(const JepsenHistory& history);

}  // namespace locklab
