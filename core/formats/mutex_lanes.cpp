#include "core/formats/mutex_lanes.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace locklab {
namespace {

constexpr std::ptrdiff_t mostLanes = 2000;

using Function = MutexHistory::Function;
using Result = MutexHistory::Result;

constexpr std::size_t namesShown = 3;
// Up to here, a process that ended without a crash keeps its lane to itself.
constexpr std::size_t fewLanes = 64;

class Layout {
 public:
  explicit Layout(const MutexHistory& history)
      : history_(history), homes_(history.processes.size()), lastEntries_(homes_.size()) {
    result_.laneOf.resize(history.operations.size());
    for (std::size_t i = 0; i < history.entries.size(); ++i) {
      lastEntries_[history.operations[history.entries[i].operation].process] = i;
    }
  }

  MutexLanes build() {
    for (std::size_t i = 0; i < history_.entries.size(); ++i) add(i);
    result_.events.push_back(Event{.at = now_, .kind = Kind::RunEnded}.with(Ending::Finished));
    if (result_.names.empty()) result_.names.emplace_back();
    return std::move(result_);
  }

 private:
  struct Row {
    Phase phase = Phase::Idle;
    bool alive = false;
    /// Its process has left, and it is free once its hold is over.
    bool vacated = false;
    std::uint32_t requests = 0;
    std::size_t tenants = 0;
  };

  void add(std::size_t entry) {
    const std::size_t id = history_.entries[entry].operation;
    const MutexHistory::Operation& operation = history_.operations[id];
    now_ = history_.entries[entry].at;
    if (history_.isAnswer(entry)) {
      if (result_.laneOf[id] != WorkerId::None) answer(result_.laneOf[id], operation);
      if (lastEntries_[operation.process] == entry) leave(operation.process);
    } else {
      result_.laneOf[id] = invoke(operation);
    }
  }

  WorkerId invoke(const MutexHistory::Operation& operation) {
    const bool acquires = operation.function == Function::Acquire;
    const bool fails = operation.result == Result::Fail;
    WorkerId& lane = homes_[operation.process];
    // A lane cannot show a second hold beside the first.
    if (acquires && !fails && isIn(lane, Phase::Holding)) leave(operation.process);
    if (lane == WorkerId::None) lane = moveIn(operation.process);

    if (acquires && isIn(lane, Phase::Idle)) {
      ++row(lane).requests;
      emit(lane, Kind::RequestBegan, Phase::Waiting);
    } else if (!acquires && !fails && isIn(lane, Phase::Holding)) {
      std::erase(holders_, lane);
      emit(lane, Kind::ReleaseBegan, Phase::Releasing);
    } else if (!acquires && !fails) {
      ++spareReleases_;
      spendRelease();
    }
    return lane;
  }

  void answer(WorkerId lane, const MutexHistory::Operation& operation) {
    if (operation.result == Result::Info) {
      emit(lane, Kind::Died, Phase::Idle);
      result_.events.back().with(Death::FromOutside);
      row(lane).alive = false;
      leave(operation.process);
    } else if (operation.result == Result::Ok && isIn(lane, Phase::Waiting)) {
      spendRelease();
      holders_.push_back(lane);
      emit(lane, Kind::Granted, Phase::Holding);
    } else if (isIn(lane, Phase::Waiting) || isIn(lane, Phase::Releasing)) {
      emit(lane, Kind::RequestEnded, Phase::Idle);
    }
  }

  // Lets a release by a process with no hold end the oldest hold.
  void spendRelease() {
    if (spareReleases_ == 0 || holders_.empty()) return;
    --spareReleases_;
    const WorkerId lane = holders_.front();
    holders_.pop_front();
    emit(lane, Kind::ReleaseBegan, Phase::Releasing);
    emit(lane, Kind::RequestEnded, Phase::Idle);
    if (row(lane).vacated) crashed_.insert(lane);
  }

  void leave(std::size_t process) {
    const WorkerId lane = std::exchange(homes_[process], WorkerId::None);
    if (lane == WorkerId::None) return;
    row(lane).vacated = true;
    if (isIn(lane, Phase::Idle)) (row(lane).alive ? retired_ : crashed_).insert(lane);
  }

  WorkerId moveIn(std::size_t process) {
    const WorkerId lane = takeFreeLane();
    if (lane == WorkerId::None) return lane;
    std::string& name = result_.names[indexOf(lane)];
    if (const std::size_t earlier = row(lane).tenants++; earlier <= namesShown) {
      if (earlier > 0) name += ", ";
      name += earlier < namesShown ? history_.processes[process] : "…";
    }
    row(lane).vacated = false;
    if (!std::exchange(row(lane).alive, true)) emit(lane, Kind::Joined, Phase::Idle);
    return lane;
  }

  WorkerId takeFreeLane() {
    if (!crashed_.empty()) return crashed_.extract(crashed_.begin()).value();
    if (!retired_.empty() && rows_.size() >= fewLanes) {
      return retired_.extract(retired_.begin()).value();
    }
    if (std::ssize(rows_) == mostLanes) return WorkerId::None;
    rows_.emplace_back();
    result_.names.emplace_back();
    return workerAt(rows_.size() - 1);
  }

  void emit(WorkerId lane, Kind kind, Phase then) {
    result_.events.push_back(
        {.at = now_, .worker = lane, .id = {lane, row(lane).requests}, .kind = kind});
    row(lane).phase = then;
  }

  Row& row(WorkerId lane) { return rows_[indexOf(lane)]; }
  bool isIn(WorkerId lane, Phase phase) const {
    return lane != WorkerId::None && rows_[indexOf(lane)].phase == phase;
  }

  const MutexHistory& history_;
  /// By process.
  std::vector<WorkerId> homes_;
  std::vector<std::size_t> lastEntries_;

  std::vector<Row> rows_;
  std::set<WorkerId> crashed_;
  std::set<WorkerId> retired_;
  std::deque<WorkerId> holders_;
  std::size_t spareReleases_ = 0;
  Time now_{};
  MutexLanes result_;
};

}  // namespace

MutexLanes layOutLanes(const MutexHistory& history) {
  return Layout{history}.build();
}

}  // namespace locklab
