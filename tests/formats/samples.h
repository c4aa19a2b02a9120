#pragma once

#include <sstream>

#include "core/formats/export.h"
#include "core/recording/recording_reader.h"
#include "core/recording/recording_writer.h"
#include "core/scenario/errors.h"
#include "tests/support/support.h"

namespace locklab::test {

inline constexpr const char* awkwardTitle = "</script><b>=1+1 \"锁\"";

inline RunHeader sampleHeader(std::int32_t workers) {
  RunHeader header{.lock = {OwnerRule::OneEntry, Server::Redis}, .engine = "live", .runId = "id"};
  header.scenario.title = awkwardTitle;
  header.scenario.recipe = "no-longer-in-the-catalogue";
  header.scenario.workerCount = workers;
  return header;
}

inline Event eventAt(Time at, std::int32_t worker, Kind kind) {
  return {.at = at, .worker = static_cast<WorkerId>(worker), .kind = kind};
}

inline RunRecord recordOf(const RunHeader& header, std::span<const Event> events) {
  RunRecord record{header};
  for (const Event& event : events) record.append(event);
  return record;
}

inline std::vector<Event> eventsOf(const History& history) {
  std::vector<Event> events(history.size());
  for (std::size_t i = 0; i < events.size(); ++i) events[i] = history[i];
  return events;
}

inline std::vector<Event> readAll(RecordingReader& reader) {
  std::vector<Event> all;
  for (auto events = reader.next(); !events.empty(); events = reader.next()) {
    all.insert(all.end(), events.begin(), events.end());
  }
  return all;
}

/// A recording's events with its report.
inline Played openRecording(const QString& path) {
  RecordingReader reader{path.toStdString()};
  auto record = std::make_unique<RunRecord>(recordOf(reader.header(), readAll(reader)));
  Report report =
      makeReport(record->header(), record->analysis(), record->history().latest(), reader.wall());
  return {std::move(record), std::move(report)};
}

/// Hands the events over as a run does, 2 ms of them at a time.
inline void appendAsARun(RecordingWriter& writer, std::span<const Event> events) {
  for (Time now{}; !events.empty(); now += 2ms) {
    std::size_t count = 0;
    while (count < events.size() && events[count].at <= now) ++count;
    writer.append(events.first(count), now);
    events = events.subspan(count);
  }
}

inline std::string exported(decltype(writeCsv) write, const RunRecord& record,
                            Interval interval = {}) {
  std::ostringstream out;
  write(record, interval, out, {});
  return out.str();
}

/// The text of the `Error` that `action` throws; empty if it throws none.
template <class Error = InputError, class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace locklab::test
