#include "core/text/describe.h"

#include <fmt/format.h>

#include "core/history/names.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

using std::chrono::milliseconds;

// "redis-3: " for an event on one of Redlock's nodes.
std::string nodePrefix(const Event& event) {
  return nodeNumber(event.server) > 0 ? std::string{nameOf(event.server)} + ": " : "";
}

Message describeAnswer(const Event& event, const Texts& texts) {
  const std::string call = nodePrefix(event) += texts[event.command];
  switch (event.as<Status>()) {
    case Status::ConnectionLost: return {phrase::callLost, {call}};
    case Status::Unanswered: return {phrase::callUnanswered, {call}};
    case Status::TimedOut: return {phrase::callTimedOut, {call}};
    case Status::RolledBack: return {phrase::callRolledBack, {call}};
    case Status::Busy: return {phrase::callBusy, {call}};
    case Status::Fenced: return {phrase::callFenced, {call}};
    default: return {phrase::verbatim, {call + " → " += texts[event.content]}};
  }
}

Message describeSleep(const Event& event, const Texts& texts) {
  const Duration duration = milliseconds{event.value};
  switch (event.as<Sleep>()) {
    case Sleep::UntilRetry: return {phrase::sleepsUntilRetry, {duration}};
    case Sleep::UntilDue: return {phrase::sleepsUntilDue, {duration}};
    case Sleep::UntilAnswered: return {phrase::sleepsUntilAnswered};
    case Sleep::InLibrary: return {phrase::waitsInLibrary};
    case Sleep::UntilNotified: break;
  }
  return {phrase::sleepsUntilNotified, {shortName(texts[event.name])}};
}

Message describeNotification(const Event& event, const Texts& texts) {
  if (event.as<WatchCause>() == WatchCause::Message && event.value != 0)
    return {phrase::gotMessage,
            {std::string{texts[event.name]}, std::string{texts[event.content]}}};
  if (event.as<WatchCause>() == WatchCause::Message)
    return {phrase::toldOfRelease, {toText(event.id)}};
  constexpr std::array phrases{phrase::watchFired, phrase::watchChanged, phrase::watchCreated,
                               phrase::watchChildrenChanged};
  return {phrases[event.detail], {shortName(texts[event.name])}};
}

Message describeTake(const Event& event, const Texts& texts) {
  const std::string lock{texts[event.name]};
  const bool isNamed = !lock.empty();
  switch (event.kind) {
    case Kind::RequestBegan:
      return {isNamed ? phrase::requestBeganFor : phrase::requestBegan, {toText(event.id), lock}};
    case Kind::TakeBegan:
      return {isNamed ? phrase::takeBegan : phrase::takesAgain, {toText(event.id), lock}};
    case Kind::GaveUp: return {isNamed ? phrase::gaveUpOn : phrase::gaveUp, {lock}};
    case Kind::ReleaseBegan:
      return {isNamed ? phrase::releaseBeganOf : phrase::releaseBegan, {lock}};
    default: break;
  }
  if (event.mode == Mode::Read)
    return {isNamed ? phrase::grantedNamedToRead : phrase::grantedToRead, {lock}};
  if (event.value != 0) return {phrase::grantedWithToken, {event.value}};
  return {isNamed ? phrase::grantedNamed : phrase::granted, {lock}};
}

Message describeCut(ServerSet servers) {
  if (servers == ServerSet::None) return {phrase::healed};
  if (servers == ServerSet::All) return {phrase::cutOffFromAll};
  return {phrase::cutOff, {fmt::format("{}", fmt::join(namesIn(servers), ", "))}};
}

std::string faultText(const Event& event) {
  const Fault fault = faultIn(event);
  std::string text{nameOf(*fault.kind)};
  if (fault.server) text += " " + std::string{nameOf(*fault.server)};
  if (fault.before) text += " " + std::string{nameOf(*fault.before)};
  return text;
}

Phrase deathPhrase(Death death) {
  if (death == Death::DriverExited) return phrase::driverExited;
  if (death == Death::FromOutside) return phrase::diedFromOutside;
  return death == Death::Sigkill ? phrase::diedBySignal : phrase::diedCut;
}

Phrase removalPhrase(Removal cause) {
  switch (cause) {
    case Removal::Released: return phrase::entryReleased;
    case Removal::Expired: return phrase::entryExpired;
    case Removal::ExpiredByFault: return phrase::entryExpiredByFault;
    case Removal::ServerLostIt: return phrase::entryForgotten;
    case Removal::ConnectionDropped: return phrase::entryDropped;
    case Removal::TakenOver: return phrase::entryTakenOver;
    case Removal::RemovedByFault: return phrase::entryRemovedByFault;
    case Removal::Unknown: return phrase::entryGone;
    case Removal::FromOutside: break;
  }
  return phrase::entryRemovedOutside;
}

}  // namespace

Message describe(const Event& event, const Texts& texts) {
  const Duration duration = milliseconds{event.value};
  const auto name = [&] { return nodePrefix(event) + shortName(texts[event.name]); };
  const auto fault = [&] { return faultText(event); };
  switch (event.kind) {
    case Kind::Joined: return {phrase::joined, {event.value}};
    case Kind::RequestBegan:
    case Kind::TakeBegan:
    case Kind::Granted:
    case Kind::GaveUp:
    case Kind::ReleaseBegan: return describeTake(event, texts);
    case Kind::LockLost: return {phrase::lockLost};
    case Kind::Stood: return {phrase::stood};
    case Kind::MoveMissed: return {phrase::moveMissed, {std::int64_t{event.value} + 1}};
    case Kind::Printed: return {phrase::printed, {std::string{texts[event.content]}}};
    case Kind::DriverFailed: return {phrase::driverFailed, {std::string{texts[event.content]}}};
    case Kind::Served: return {phrase::served};
    case Kind::Abandoned: return {phrase::abandoned};
    case Kind::Called: return {phrase::callSent, {nodePrefix(event) += texts[event.command]}};
    case Kind::Answered: return describeAnswer(event, texts);
    case Kind::Slept: return describeSleep(event, texts);
    case Kind::StartedOver: return {phrase::startedOver};
    case Kind::CutOff: return describeCut(static_cast<ServerSet>(event.value));
    case Kind::Delayed: return {phrase::delayed, {Duration{1us * event.value}}};
    case Kind::ClockJumped:
      return {event.value < 0 ? phrase::clockBehind : phrase::clockAhead,
              {std::chrono::abs(duration)}};
    case Kind::Disconnected: return {phrase::disconnected};
    case Kind::WorkBegan: return {phrase::workBegan, {duration}};
    case Kind::RequestEnded: return {phrase::requestEnded};
    case Kind::Finished: return {phrase::finished};
    case Kind::StepReached: return {phrase::stepReached, {std::int64_t{event.value} + 1}};
    case Kind::Paused: return {event.value != 0 ? phrase::pausedBySignal : phrase::paused};
    case Kind::Resumed: return {phrase::resumed};
    case Kind::Died: return {deathPhrase(event.as<Death>()), {std::string{texts[event.content]}}};
    case Kind::SessionOpened: return {phrase::sessionOpened, {duration}};
    case Kind::Heartbeat: return {phrase::heartbeat};
    case Kind::SessionLost:
      return {event.as<Subscription>() == Subscription::Yes ? phrase::subscriptionLost
                                                            : phrase::sessionLost};
    case Kind::Probed: return {phrase::probed};
    case Kind::EntryCreated: return {phrase::entryCreated, {name(), toText(event.id)}};
    case Kind::EntryRenewed:
      return {event.as<Lease>() != Lease::None ? phrase::entryTtlSet : phrase::entryTtlRemoved,
              {name(), duration}};
    case Kind::EntryRemoved: return {removalPhrase(event.as<Removal>()), {name()}};
    case Kind::DataSet:
      return {event.content == TextId::None ? phrase::dataMade : phrase::dataSet,
              {nodePrefix(event) += texts[event.name], std::string{texts[event.content]}}};
    case Kind::DataRemoved: return {phrase::entryGone, {nodePrefix(event) += texts[event.name]}};
    case Kind::WatchSet: return {phrase::watchSet, {name()}};
    case Kind::WatchFired: return describeNotification(event, texts);
    case Kind::StockWritten: return {phrase::stockWritten, {event.value}};
    case Kind::StockSeen: return {phrase::stockSeen, {event.value}};
    case Kind::Surveyed: return {phrase::surveyed};
    case Kind::FaultFired:
      return {event.value > 0 ? phrase::faultFiredFor : phrase::faultFired, {fault(), duration}};
    case Kind::FaultMissed: return {phrase::faultMissed, {fault()}};
    case Kind::RunEnded: break;
  }
  return describeEnding(event.as<Ending>(), event.at);
}

WorkerId subjectOf(const Event& event) {
  return isAboutAnItem(event.kind) ? event.id.worker : event.worker;
}

Message describeEnding(Ending ending, Time at) {
  constexpr std::array phrases{phrase::endedFinished, phrase::endedStuck,  phrase::endedTimeLimit,
                               phrase::endedStopped,  phrase::endedFailed, phrase::endedCutShort};
  return {phrases[static_cast<std::size_t>(ending)], {Moment{at}}};
}

}  // namespace locklab
