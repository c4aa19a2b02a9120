#include "core/text/describe.h"

#include <fmt/core.h>

#include "core/text/phrases.h"

namespace locklab {
namespace {

using std::chrono::milliseconds;

std::string createText(const Event& event) {
  const bool place = event.object == Object::Place;
  return fmt::format("create {}{}{}{}", event.value != 0 ? "-e " : "", place ? "-s " : "lock ",
                     toText(event.id), place ? "-" : "");
}

std::string callText(const Event& event) {
  const std::string name = shortName(event.name());
  switch (event.op) {
    case Op::RedisSetIfAbsent:
      return fmt::format("SET {} {} NX{}", name, toText(event.id),
                         event.value > 0 ? fmt::format(" PX {}", event.value) : "");
    case Op::RedisGet: return "GET " + name;
    case Op::RedisSet: return fmt::format("SET {} {}", name, event.value);
    case Op::RedisDelete: return "DEL " + name;
    case Op::RedisScript:
      return fmt::format("EVAL {} {} {}", nameOf(event.step), name, toText(event.id));
    case Op::ZkCreate: return createText(event);
    case Op::ZkGet: return "get " + name;
    case Op::ZkWatch: return "get -w " + name;
    case Op::ZkList: return "ls " + name;
    case Op::ZkSet: return fmt::format("set {} {}", name, event.value);
    case Op::ZkDelete: return "delete " + name;
    case Op::ZkEndSession:
    case Op::None:
    case Op::Ping: break;
  }
  return "ping";
}

std::string successText(const Event& event) {
  switch (event.op) {
    case Op::RedisGet:
    case Op::ZkGet:
    case Op::ZkWatch:
      return event.object == Object::Stock ? std::to_string(event.value) : toText(event.id);
    case Op::RedisScript: return event.step == Step::Release ? "removed" : "OK";
    case Op::ZkCreate: return event.object == Object::Place ? shortName(event.name()) : "OK";
    case Op::ZkList: return fmt::format("numChildren = {}", event.value);
    default: return "OK";
  }
}

Message describeAnswer(const Event& event) {
  const bool zooKeeper = event.op >= Op::ZkCreate;
  std::string answer;
  switch (event.as<Status>()) {
    case Status::Ok: answer = successText(event); break;
    case Status::Refused: answer = zooKeeper ? "NodeExists" : "nil"; break;
    case Status::Missing: answer = zooKeeper ? "NoNode" : "nil"; break;
    case Status::SessionExpired: answer = "SessionExpired"; break;
    case Status::Failed: answer = "ERR"; break;
    case Status::ConnectionLost: return {phrase::callLost, {callText(event)}};
    case Status::Unanswered: return {phrase::callUnanswered, {callText(event)}};
  }
  return {phrase::verbatim, {callText(event) + " → " + answer}};
}

Phrase deathPhrase(Death death) {
  if (death == Death::FromOutside) return phrase::diedFromOutside;
  return death == Death::Sigkill ? phrase::diedBySignal : phrase::diedCut;
}

Phrase removalPhrase(Removal cause) {
  switch (cause) {
    case Removal::Released: return phrase::entryReleased;
    case Removal::Expired: return phrase::entryExpired;
    case Removal::ExpiredByFault: return phrase::entryExpiredByFault;
    case Removal::FromOutside: break;
  }
  return phrase::entryRemovedOutside;
}

}  // namespace

Message describe(const Event& event) {
  const Duration duration = milliseconds{event.value};
  const auto name = [&] { return shortName(event.name()); };
  const auto fault = [&] { return std::string{nameOf(event.as<FaultKind>())}; };
  switch (event.kind) {
    case Kind::Joined: return {phrase::joined, {event.value}};
    case Kind::RequestBegan: return {phrase::requestBegan, {toText(event.id)}};
    case Kind::Called: return {phrase::callSent, {callText(event)}};
    case Kind::Answered: return describeAnswer(event);
    case Kind::Slept:
      if (event.as<Sleep>() == Sleep::UntilRetry) return {phrase::sleepsUntilRetry, {duration}};
      return {phrase::sleepsUntilNotified, {name()}};
    case Kind::Granted: return {phrase::granted};
    case Kind::WorkBegan: return {phrase::workBegan, {duration}};
    case Kind::ReleaseBegan: return {phrase::releaseBegan};
    case Kind::RequestEnded: return {phrase::requestEnded};
    case Kind::Finished: return {phrase::finished};
    case Kind::StepReached: return {phrase::stepReached, {std::int64_t{event.value} + 1}};
    case Kind::Paused: return {event.value != 0 ? phrase::pausedBySignal : phrase::paused};
    case Kind::Resumed: return {phrase::resumed};
    case Kind::Died: return {deathPhrase(event.as<Death>())};
    case Kind::SessionOpened: return {phrase::sessionOpened, {duration}};
    case Kind::Heartbeat: return {phrase::heartbeat};
    case Kind::SessionLost: return {phrase::sessionLost};
    case Kind::Probed: return {phrase::probed};
    case Kind::EntryCreated: return {phrase::entryCreated, {name(), toText(event.id)}};
    case Kind::EntryRenewed:
      return {event.as<Lease>() == Lease::Ttl ? phrase::entryTtlSet : phrase::entryTtlRemoved,
              {name(), duration}};
    case Kind::EntryRemoved: return {removalPhrase(event.as<Removal>()), {name()}};
    case Kind::WatchSet: return {phrase::watchSet, {name()}};
    case Kind::WatchFired:
      return {
          event.as<WatchCause>() == WatchCause::Deleted ? phrase::watchFired : phrase::watchChanged,
          {name()}};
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
  const bool aboutEntry = event.kind >= Kind::EntryCreated && event.kind <= Kind::EntryRemoved;
  return aboutEntry ? event.id.worker : event.worker;
}

Message describeEnding(Ending ending, Time at) {
  constexpr std::array phrases{phrase::endedFinished, phrase::endedStuck,  phrase::endedTimeLimit,
                               phrase::endedStopped,  phrase::endedFailed, phrase::endedCutShort};
  return {phrases[static_cast<std::size_t>(ending)], {Moment{at}}};
}

}  // namespace locklab
