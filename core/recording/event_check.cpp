#include "core/recording/event_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/history/bytes.h"
#include "core/scenario/keys.h"

namespace locklab::recording {
namespace {

// Far beyond any run. Each snapshot of the state copies the items.
constexpr std::size_t mostItems = 10'000;
constexpr std::size_t mostItemsAWorker = 4;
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
    case Kind::GaveUp:
    case Kind::Served:
    case Kind::Abandoned:
    case Kind::CutOff:
    case Kind::Delayed:
    case Kind::ClockJumped:
    case Kind::Disconnected:
    case Kind::Granted:
    case Kind::WorkBegan:
    case Kind::LockLost:
    case Kind::Printed:
    case Kind::DriverFailed:
    case Kind::RequestEnded:
    case Kind::Finished:
    case Kind::StepReached:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::SessionOpened:
    case Kind::Heartbeat:
    case Kind::Probed:
    case Kind::StockWritten: return Rule{Actor::Worker};
    case Kind::RequestBegan:
    case Kind::TakeBegan:
    case Kind::StartedOver:
    case Kind::ReleaseBegan:
    case Kind::Stood:
    case Kind::Called: return upTo(1);
    case Kind::Answered: return upTo(Status::Busy);
    case Kind::Slept: return upTo(Sleep::InLibrary);
    case Kind::Died: return upTo(Death::DriverExited);
    case Kind::WatchFired: return upTo(WatchCause::Message);
    case Kind::WatchSet: return upTo(Watching::Turn);
    case Kind::SessionLost: return upTo(Subscription::Yes);
    case Kind::DataSet:
    case Kind::EntryCreated:
    case Kind::EntryRenewed: return upTo(Lease::Deadline, Actor::WorkerOrLab);
    case Kind::DataRemoved:
    case Kind::EntryRemoved: return upTo(Removal::Unknown, Actor::WorkerOrLab);
    case Kind::StockSeen: return upTo(1, Actor::WorkerOrLab);
    case Kind::MoveMissed:
    case Kind::Surveyed: return Rule{Actor::WorkerOrLab};
    case Kind::FaultFired:
    case Kind::FaultMissed: return upTo(faultNames.size() - 1, Actor::WorkerOrLab);
    case Kind::RunEnded: return upTo(Ending::CutShort, Actor::WorkerOrLab);
  }
  return {};
}

const char* flawInForm(const Event& event, const State& state) {
  const std::optional<Rule> rule = ruleOf(event.kind);
  if (!rule || event.detail > rule->lastDetail || event.purpose > Purpose::PrepareStock ||
      event.form > Form::DatabaseLock || event.mode > Mode::Read ||
      static_cast<std::size_t>(event.server) >= serverNames.size() ||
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

EventCheck::EventCheck(const RunHeader& header)
    : state_(header.scenario),
      locks_(header.lockNames.size()),
      takes_(header.scenario.hasNestedTakes() ? mostTakes : 1),
      openCalls_(state_.workers.size()) {}

const char* EventCheck::flawInOrder(const Event& event) const {
  if (state_.ending) return "comes after the run's end";
  if (static_cast<std::size_t>(event.lock) >= locks_) return "names no lock of the run";
  if (event.at < last_) return "goes back in time";
  // Each could add a finding that lists every worker.
  if (event.kind == Kind::Surveyed && event.at == surveyedAt_) return "repeats a survey";
  if (event.kind == Kind::Granted && !state_[event.worker].holds.empty() &&
      (state_[event.worker].phase != Phase::Waiting ||
       state_[event.worker].holds.size() == mostTakes)) {
    return "grants the lock to its holder";
  }
  if (items_ > mostItems + mostItemsAWorker * (locks_ + takes_ * state_.workers.size())) {
    return "leaves too many entries on the server";
  }
  if (event.kind == Kind::Called && openCalls_.of(event.worker).size() == mostOpenCalls) {
    return "leaves too many calls open";
  }
  return nullptr;
}

void EventCheck::admit(const Event& event) {
  ++count_;
  const char* flaw = flawInForm(event, state_);
  if (flaw == nullptr) flaw = flawInOrder(event);
  if (flaw != nullptr) throw Damage(fmt::format("event {} {}", count_, flaw));

  const auto countItems = [&] {
    return state_[event.lock].entries.size() + state_[event.lock].data.size();
  };
  items_ -= countItems();
  state_.apply(event);
  items_ += countItems();
  last_ = event.at;
  if (event.kind == Kind::Surveyed) surveyedAt_ = event.at;
  if (event.kind == Kind::Called) openCalls_.open(event);
  if (Event answer = event; event.kind == Kind::Answered) openCalls_.close(answer);
}

std::vector<Event> EventCheck::cutShortAt(Time until) const {
  const Time end = std::max(until, last_);
  std::vector<Event> events;
  for (std::size_t i = 0; i < state_.workers.size(); ++i)
    std::ranges::copy(openCalls_.givenUp(workerAt(i), end), std::back_inserter(events));
  events.push_back(Event{.at = end, .kind = Kind::RunEnded}.with(Ending::CutShort));
  return events;
}

}  // namespace locklab::recording
