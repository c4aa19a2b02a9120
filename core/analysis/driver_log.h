#pragma once

#include "core/analysis/finding.h"
#include "core/history/run_header.h"

namespace locklab {

/// What a run's drivers have said of themselves: their library, its errors, and their exits.
class DriverLog {
 public:
  struct Trouble {
    WorkerId worker;
    Time at;
    Message text;
  };

  explicit DriverLog(const RunHeader& header) : texts_(header.texts) {}

  void add(const Event& event);

  /// Empty if no driver has named it.
  const std::string& library() const { return library_; }
  std::int64_t errors() const { return errors_; }
  /// No more than there can be findings of a kind.
  const std::vector<Trouble>& troubles() const { return troubles_; }

 private:
  std::shared_ptr<const Texts> texts_;
  std::string library_;
  std::int64_t errors_ = 0;
  std::vector<Trouble> troubles_;
};

}  // namespace locklab
