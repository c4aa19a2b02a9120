#pragma once

#include <QString>

#include "core/analysis/run_record.h"

namespace locklab::test {

/// Reads a finding as a person would, in English, and holds it against the history. It shares no
/// code with the analysis that wrote it.
struct FactCheck {
  /// A fault that the sentence gives as the cause. A server's has no worker.
  struct Blamed {
    std::vector<FaultKind> kinds;
    WorkerId worker;
  };

  FactCheck(const RunRecord& run, const Finding& finding);

  /// What it states that is not so, or that it states nothing known. Empty if all is true.
  QString falsehood;
  std::vector<Blamed> blamedFaults;
  /// When it says that the lock was lost, if it does.
  Time lostAt{};
};

}  // namespace locklab::test
