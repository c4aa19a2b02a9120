#pragma once

#include "core/analysis/finding.h"
#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// Finds lost updates without knowing the order in which the store applied the writes.
///
/// Each write is of one less than a value that was read. So the stock counts every sale exactly
/// when no two applied writes carry the same value.
class StockCheck {
 public:
  explicit StockCheck(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  Verdict verdictAt(Time time) const;
  /// Writes known to be applied, less the fall of the stock.
  std::int64_t lostUpdates(const State& state) const;
  /// Whether the write that was answered at this time undid another worker's.
  bool lostAnUpdate(Time answeredAt, WorkerId worker) const;
  void collect(std::vector<Finding>& findings) const;

 private:
  struct Sale {
    Time readSentAt{};
    Time readAt{};
    bool paused = false;
    bool lostLease = false;
    bool writeApplied = false;
    bool raced = false;
  };
  /// The writes of one value.
  struct Level {
    Time readAt{};
    Time appliedAt{};
    WorkerId writer = WorkerId::None;
    /// Who sent a write of it that may or may not have been applied.
    WorkerId doubter = WorkerId::None;
    std::uint32_t sent = 0;
    bool writerLostLease = false;

    bool applied() const { return writer != WorkerId::None; }
    bool doubted() const { return doubter != WorkerId::None; }
  };

  void send(const Event& event);
  void answer(const Event& event);
  void write(const Event& event, const State& state);
  void see(std::int32_t value, Time at);
  void explainRise(std::int32_t value, Time at);
  void noteTampering(Time at);
  Level* levelOf(std::int32_t value);
  Message explain(const Event& event, const Level& earlier, bool locked) const;

  std::int32_t initial_;
  bool hasServer_;
  std::vector<Sale> sales_;
  /// Level i is the value initial - 1 - i. Each is there once a write of it has been sent.
  std::vector<Level> levels_;
  std::int32_t lowestSeen_;
  std::int64_t repeats_ = 0;
  bool readBack_ = false;

  std::optional<Time> violatedAt_;
  std::optional<Time> unknownAt_;
  bool tamperedWith_ = false;
  std::vector<std::pair<Time, WorkerId>> racingWrites_;
  std::vector<Finding> findings_;
};

}  // namespace locklab
