#include "core/recording/event_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/recording/bytes.h"

namespace locklab::recording {
namespace {

// Far beyond any run. Each snapshot of the state copies the entries.
constexpr std::size_t mostEntries = 10'000;
constexpr std::size_t mostOpenCalls = 64;

enum class Actor : std::uint8_t { Worker, WorkerOrLab };

struct Rule {
  Actor actor;
  std::uint8_t lastDetail = 0;
};

template <class Detail>
constexpr Rule upTo(Detail last, Actor actor = Actor::Worker) {
  return {actor, static_cast<std::uint8_t>(last)};
}

// These tables are switches, so that the compiler points here when an enumerator is added.

std::optional<Rule> ruleOf(Kind kind) {
  switch (kind) {
    case Kind::Joined:
    case Kind::RequestBegan:
    case Kind::StartedOver:
    case Kind::CutOff:
    case Kind::Delayed:
    case Kind::ClockJumped:
    case Kind::Disconnected:
    case Kind::Granted:
    case Kind::WorkBegan:
    case Kind::ReleaseBegan:
    case Kind::RequestEnded:
    case Kind::Finished:
    case Kind::StepReached:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::SessionOpened:
    case Kind::Heartbeat:
    case Kind::SessionLost:
    case Kind::Probed:
    case Kind::WatchSet:
    case Kind::StockWritten: return Rule{Actor::Worker};
    case Kind::Called: return upTo(1);
    case Kind::Answered: return upTo(Status::Busy);
    case Kind::Slept: return upTo(Sleep::UntilAnswered);
    case Kind::Died: return upTo(Death::FromOutside);
    case Kind::WatchFired: return upTo(WatchCause::Created);
    case Kind::EntryCreated:
    case Kind::EntryRenewed: return upTo(Lease::Deadline, Actor::WorkerOrLab);
    case Kind::EntryRemoved: return upTo(Removal::TakenOver, Actor::WorkerOrLab);
    case Kind::StockSeen: return upTo(1, Actor::WorkerOrLab);
    case Kind::Surveyed: return Rule{Actor::WorkerOrLab};
    case Kind::FaultFired:
    case Kind::FaultMissed: return upTo(faultNames.size() - 1, Actor::WorkerOrLab);
    case Kind::RunEnded: return upTo(Ending::CutShort, Actor::WorkerOrLab);
  }
  return {};
}

bool isKnown(Object object) {
  switch (object) {
    case Object::None:
    case Object::Lock:
    case Object::Queue:
    case Object::Place:
    case Object::Stock:
    case Object::Run:
    case Object::Lab: return true;
    case Object::Alive: break;
  }
  return false;
}

const char* flawInForm(const Event& event, const State& state) {
  const std::optional<Rule> rule = ruleOf(event.kind);
  if (!rule || event.detail > rule->lastDetail || event.op > lastOp || !isKnown(event.object) ||
      static_cast<std::size_t>(event.step) >= stepNames.size()) {
    return "is of an unknown kind";
  }
  const bool byLab = rule->actor == Actor::WorkerOrLab && event.worker == WorkerId::None;
  if (!byLab && !state.has(event.worker)) return "names no worker of the run";
  const bool writes =
      event.kind == Kind::StockWritten || (event.kind == Kind::Called && writesStock(event));
  return writes && event.value < 0 ? "writes a stock below 0" : nullptr;
}

}  // namespace

EventCheck::EventCheck(const Scenario& scenario)
    : state_(scenario), openCalls_(state_.workers.size()) {}

const char* EventCheck::flawInOrder(const Event& event) const {
  if (state_.ending) return "comes after the run's end";
  if (event.at < last_) return "goes back in time";
  // Each could add a finding that lists every worker.
  if (event.kind == Kind::Surveyed && event.at == surveyedAt_) return "repeats a survey";
  if (event.kind == Kind::Granted && std::ranges::count(state_.holders, event.worker) != 0) {
    return "grants the lock to its holder";
  }
  if (event.kind == Kind::EntryCreated && state_.entries.size() == mostEntries) {
    return "leaves too many entries on the server";
  }
  if (event.kind == Kind::Called && openCalls_[indexOf(event.worker)].size() == mostOpenCalls) {
    return "leaves too many calls open";
  }
  return nullptr;
}

void EventCheck::admit(const Event& event) {
  ++count_;
  const char* flaw = flawInForm(event, state_);
  if (flaw == nullptr) flaw = flawInOrder(event);
  if (flaw != nullptr) throw Damage(fmt::format("event {} {}", count_, flaw));

  state_.apply(event);
  last_ = event.at;
  if (event.kind == Kind::Surveyed) surveyedAt_ = event.at;
  if (event.kind == Kind::Called) {
    openCalls_[indexOf(event.worker)].push_back(event);
  } else if (event.kind == Kind::Answered) {
    std::vector<Event>& calls = openCalls_[indexOf(event.worker)];
    const auto call = std::ranges::find(calls, event.op, &Event::op);
    if (call != calls.end()) calls.erase(call);
  }
}

std::vector<Event> EventCheck::cutShortAt(Time until) const {
  const Time end = std::max(until, last_);
  std::vector<Event> events;
  for (const std::vector<Event>& calls : openCalls_) {
    for (Event call : calls) {
      call.at = end;
      call.kind = Kind::Answered;
      events.push_back(call.with(Status::Unanswered));
    }
  }
  events.push_back(Event{.at = end, .kind = Kind::RunEnded}.with(Ending::CutShort));
  return events;
}

}  // namespace locklab::recording
