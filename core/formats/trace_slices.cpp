#include "core/formats/trace_slices.h"

#include <algorithm>
#include <span>
#include <utility>

namespace locklab {

using Type = Slice::Type;

TraceSlices::TraceSlices(const RunHeader& header)
    : hasLock_(header.lock.rule != OwnerRule::NoLock), threads_(header.scenario.workerCount) {}

void TraceSlices::add(const Event& event) {
  ++index_;
  if (indexOf(event.worker) >= threads_.size()) return;
  Thread& thread = threads_[indexOf(event.worker)];
  switch (event.kind) {
    case Kind::RequestBegan:
      open(OfRequest, Type::Request, event);
      if (hasLock_) open(OfPhase, Type::Wait, event);
      break;
    case Kind::StartedOver: open(OfPhase, Type::Wait, event); break;
    case Kind::Granted: open(OfPhase, Type::Hold, event); break;
    case Kind::TakeBegan: beginTake(event); break;
    case Kind::GaveUp:
      open(OfPhase, Type::Release, event);
      thread.lastRelease = &slices_.back();
      break;
    case Kind::ReleaseBegan: beginRelease(event); break;
    case Kind::Called: call(event); break;
    case Kind::Answered: answer(event); break;
    case Kind::Slept:
      // A call that blocks is its own sleep.
      if (thread.calls.empty()) open(OfStep, Type::Sleep, event);
      break;
    case Kind::WorkBegan: open(OfStep, Type::Work, event); break;
    case Kind::Paused: open(OfPause, Type::Paused, event); break;
    case Kind::Resumed: close(OfPause, event); break;
    case Kind::Died: open(OfRequest, Type::Dead, event); break;
    case Kind::Joined:
    case Kind::Abandoned:
    case Kind::RequestEnded: close(OfRequest, event); break;
    case Kind::EntryRemoved: noteRemoval(event); break;
    case Kind::WatchFired: wake(event); break;
    default: break;
  }
}

void TraceSlices::open(Depth depth, Type type, const Event& event) {
  close(depth, event);
  slices_.push_back({event.at, Time::max(), index_, event.worker, event.step, type});
  threads_[indexOf(event.worker)].open[depth] = &slices_.back();
}

void TraceSlices::beginTake(const Event& event) {
  Thread& thread = threads_[indexOf(event.worker)];
  if (isIn(OfPhase, Type::Hold, event.worker))
    thread.outerHolds.push_back(std::exchange(thread.open[OfPhase], nullptr));
  open(OfPhase, Type::Wait, event);
}

void TraceSlices::beginRelease(const Event& event) {
  Thread& thread = threads_[indexOf(event.worker)];
  if (!isIn(OfPhase, Type::Hold, event.worker) && !thread.outerHolds.empty()) {
    thread.outerHolds.back()->end = event.at;
    thread.outerHolds.pop_back();
  }
  open(OfPhase, Type::Release, event);
  thread.lastRelease = &slices_.back();
}

// A call that is made aside has no place among the request's own, so it goes within them.
void TraceSlices::call(const Event& event) {
  Thread& thread = threads_[indexOf(event.worker)];
  if (thread.calls.empty() && event.detail == 0) close(OfStep, event);
  slices_.push_back({event.at, Time::max(), index_, event.worker, event.step, Type::Call});
  thread.calls.push_back({event.number, &slices_.back()});
}

// Slices must nest, so a call that is answered before a later one ends with that.
void TraceSlices::answer(const Event& event) {
  std::vector<OpenCall>& calls = threads_[indexOf(event.worker)].calls;
  const auto own = std::ranges::find(calls, event.number, &OpenCall::number);
  if (own == calls.end()) return;
  own->slice->event = index_;
  own->isAnswered = true;
  close(OfPause, event);
  for (; !calls.empty() && calls.back().isAnswered; calls.pop_back())
    calls.back().slice->end = event.at;
}

void TraceSlices::close(Depth depth, const Event& event) {
  if (depth == OfRequest) {
    for (Slice* hold : std::exchange(threads_[indexOf(event.worker)].outerHolds, {}))
      hold->end = event.at;
  }
  if (depth != OfPause) {
    for (const OpenCall& call : std::exchange(threads_[indexOf(event.worker)].calls, {}))
      call.slice->end = event.at;
  }
  for (Slice*& slice : std::span{threads_[indexOf(event.worker)].open}.subspan(depth)) {
    if (slice != nullptr) std::exchange(slice, nullptr)->end = event.at;
  }
}

bool TraceSlices::isIn(Depth depth, Type type, WorkerId worker) const {
  const Slice* slice = threads_[indexOf(worker)].open[depth];
  return slice != nullptr && slice->type == type;
}

void TraceSlices::noteRemoval(const Event& event) {
  const Slice* release = threads_[indexOf(event.worker)].lastRelease;
  if (event.as<Removal>() != Removal::Released || release == nullptr ||
      indexOf(event.id.worker) >= threads_.size()) {
    return;
  }
  // Takes are released in reverse.
  std::vector<Release>& releases = threads_[indexOf(event.id.worker)].releases;
  releases.insert(std::ranges::upper_bound(releases, event.id.serial, {}, &Release::serial),
                  {event.id.serial, release});
}

void TraceSlices::wake(const Event& event) {
  if (!isIn(OfPhase, Type::Wait, event.worker) || event.as<WatchCause>() == WatchCause::Created ||
      indexOf(event.id.worker) >= threads_.size()) {
    return;
  }
  const std::vector<Release>& releases = threads_[indexOf(event.id.worker)].releases;
  const auto release = std::ranges::lower_bound(releases, event.id.serial, {}, &Release::serial);
  if (release == releases.end() || release->serial != event.id.serial) return;
  // The server acted between the sending and the news. A moment on the slice's very edge could
  // bind the flow to its neighbour.
  const Slice& slice = *release->slice;
  flows_.push_back({slice.worker, slice.begin + (std::min(event.at, slice.end) - slice.begin) / 2,
                    event.worker, event.at});
}

}  // namespace locklab
