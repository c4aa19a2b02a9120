#pragma once

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "core/analysis/report.h"
#include "core/formats/jepsen.h"

namespace locklab::test {

inline void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", rule);
  std::abort();
}

/// Does with a run all that the program does with one that it has opened.
inline void exercise(const RunRecord& record) {
  const History& history = record.history();
  require(history.latest().ending.has_value(), "a run has an end");
  const Report report = makeReport(record.header(), record.analysis(), history.latest(), {});
  require(!toJson(report).empty() && !toText(report).empty(), "a run has a report");

  const Time middle = history[history.size() / 2].at;
  render(
      headlineAt(middle, record.header(), record.analysis(), Cursor{history}.moveTo(middle)).title);
  const Interval interval = history.size() % 2 == 0 ? Interval{} : Interval{middle / 2, middle};
  std::ostringstream out;
  writeCsv(record, interval, out);
  writeTrace(record, interval, out);

  for (const Interval part : {Interval{middle / 2, middle}, Interval{}}) {
    std::ostringstream edn;
    writeEdn(record, part, edn);
    const bool violated = readJepsenText(edn.str(), "export.edn").exclusion == Verdict::Violated;
    const bool reported = report.verdicts().exclusion == Verdict::Violated;
    require(violated == reported || (reported && part.to != Time::max()),
            "the history of a run is judged as the run is");
  }
}

}  // namespace locklab::test
