#pragma once

#include "core/analysis/causes.h"
#include "core/analysis/withheld_writes.h"
#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// Finds readers whose two reads differ, and lost updates without knowing the order in which the
/// store applied the writes.
///
/// Each write is of one less than a value that was read. So the stock counts every sale exactly
/// when no two applied writes carry the same value.
class StockCheck {
 public:
  explicit StockCheck(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Causes& causes);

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
    bool writeApplied = false;
    bool raced = false;
  };
  struct FirstRead {
    Time at;
    std::int32_t value;
  };
  /// The writes of one value.
  struct Level {
    Time readAt{};
    Time appliedAt{};
    WorkerId writer = WorkerId::None;
    /// Who sent a write of it that may or may not have been applied.
    WorkerId doubter = WorkerId::None;
    /// Who last sent a write of it.
    WorkerId sender = WorkerId::None;
    std::uint32_t sent = 0;
    /// The fencing tokens of the writer and the doubter, or 0.
    std::int32_t writersToken = 0;
    std::int32_t doubtersToken = 0;

    bool applied() const { return writer != WorkerId::None; }
    bool doubted() const { return doubter != WorkerId::None; }
  };

  void send(const Event& event);
  void answer(const Event& event, const State& state);
  void readAsReader(const Event& event, const Causes& causes);
  void write(const Event& event, const State& state, const Causes& causes);
  void readBack(const Event& event);
  void noteDoubt(const Event& write);
  void see(std::int32_t value, Time at);
  void explainRise(std::int32_t value, Time at);
  void noteTampering(Time at);
  Level* levelOf(std::int32_t value);

  std::int32_t initial_;
  WithheldWrites withheld_;
  std::vector<Sale> sales_;
  /// Level i is the value initial - 1 - i. Each is there once a write of it has been sent.
  std::vector<Level> levels_;
  std::int32_t lowestSeen_;
  std::int64_t repeats_ = 0;
  bool readBack_ = false;

  std::optional<Time> violatedAt_;
  std::optional<Time> unknownAt_;
  /// When a write in doubt could first have repeated another, and the highest value of any such.
  std::optional<Time> doubtedAt_;
  std::int32_t highestDoubted_ = -1;
  /// When the stock was read back, if it showed that none of those had been applied.
  Time doubtEndedAt_ = Time::max();
  bool tamperedWith_ = false;
  std::vector<std::pair<Time, WorkerId>> racingWrites_;
  std::vector<Finding> findings_;
  /// Of the readers that have read once in their request.
  std::unordered_map<WorkerId, FirstRead> firstReads_;
  std::optional<Time> changedUnderReaderAt_;
  std::vector<Finding> changes_;
};

}  // namespace locklab
