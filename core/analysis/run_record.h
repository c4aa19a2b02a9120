#pragma once

#include "core/analysis/analysis.h"
#include "core/history/history.h"
#include "core/history/timeline.h"

namespace locklab {

/// One run's events and all that is derived from them: everything that a view reads.
class RunRecord {
 public:
  explicit RunRecord(RunHeader header)
      : header_(std::move(header)),
        history_(header_.scenario),
        timeline_(header_),
        analysis_(header_) {}

  void append(const Event& event) {
    history_.append(event);
    timeline_.add(event, history_.latest());
    analysis_.add(event, history_.latest());
  }

  const RunHeader& header() const { return header_; }
  const Texts& texts() const { return *header_.texts; }
  const History& history() const { return history_; }
  const Timeline& timeline() const { return timeline_; }
  const Analysis& analysis() const { return analysis_; }

 private:
  RunHeader header_;
  History history_;
  Timeline timeline_;
  Analysis analysis_;
};

}  // namespace locklab
