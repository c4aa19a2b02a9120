#include "core/run/change_writer.h"

#include <algorithm>

#include "core/protocol/command_text.h"

namespace locklab {

ChangeWriter::ChangeWriter(const RunHeader& run)
    : names_(run),
      texts_(run.texts),
      scoresAreDeadlines_(run.lock.rule == OwnerRule::Leases),
      isDriven_(run.lock.isDriven()) {
  for (std::size_t i = 0; run.lockNames.size() > 1 && i < run.lockNames.size(); ++i)
    locks_[lockKeyOf(run, lockAt(i))] = lockAt(i);
}

bool ChangeWriter::isOfTheLock(std::string_view key, Server server) const {
  const std::string_view prefix = names_.prefixOn(server);
  if (isDriven_ && key.contains(warmUpName)) return false;
  if (isDriven_ && server == Server::Redis) return !key.starts_with("locklab:");
  return key.starts_with(prefix) && !isKeptByLab(key.substr(prefix.size()));
}

std::optional<Event> ChangeWriter::eventOf(const Change& change, Server server,
                                           WorkerId sessionsWorker) {
  const std::string_view prefix = names_.prefixOn(server);
  if (!isOfTheLock(change.key, server)) return {};
  text_.clear();
  appendPrintable(text_, change.key, prefix, longestName);
  if (change.member) appendPrintable(text_ += memberMark, *change.member, {}, longestValue);
  Event event{
      .name = texts_->add(text_), .kind = Kind::DataRemoved, .server = server, .form = change.form};
  if (!locks_.empty()) {
    const std::string_view braced = std::string_view{text_}.substr(0, text_.find('}') + 1);
    const auto lock = locks_.find(braced.substr(braced.contains('{') ? braced.rfind('{') : 0));
    if (lock != locks_.end()) event.lock = lock->second;
  }
  if (change.removal) return event.with(*change.removal);

  event.kind = Kind::DataSet;
  // A library is never told a request's id, so what looks like one is not.
  if (!isDriven_) event.id = findRequestId(text_);
  if (!isDriven_ && event.id.worker == WorkerId::None && change.form != Form::List)
    event.id = findRequestId(change.content);
  if (event.id.worker == WorkerId::None) event.id.worker = sessionsWorker;
  const bool hasDeadline =
      scoresAreDeadlines_ && change.untilScore && change.key == names_.locks[indexOf(event.lock)];
  event.value = toMilliseconds(std::clamp<Duration>(hasDeadline ? *change.untilScore : change.ttl,
                                                    0s, 1ms * (INT32_MAX / 2)));
  event.version = change.version;
  text_.clear();
  appendPrintable(text_, change.content, {}, longestValue);
  event.content = texts_->add(text_);
  return event.with(hasDeadline ? Lease::Deadline : change.lease);
}

}  // namespace locklab
