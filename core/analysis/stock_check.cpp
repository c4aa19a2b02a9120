#include "core/analysis/stock_check.h"

#include <algorithm>

#include "core/analysis/cause_phrases.h"

namespace locklab {
namespace {

void noteFirst(std::optional<Time>& first, Time at) {
  if (!first) first = at;
}

/// Whether the write is applied whatever the stock has become, so that it can undo another.
bool isBlind(const Event& write) {
  return write.purpose == Purpose::WriteStock;
}

}  // namespace

StockCheck::StockCheck(const RunHeader& header)
    : initial_(header.scenario.stock),
      withheld_(header),
      sales_(header.scenario.workerCount),
      lowestSeen_(initial_) {}

void StockCheck::add(const Event& event, const State& state, const Causes& causes) {
  if (tamperedWith_) return;
  if (WithheldWrites::concerns(event)) withheld_.add(event, state, causes.logs().scenario());
  switch (event.kind) {
    case Kind::Called: send(event); break;
    case Kind::Answered:
      answer(event, state);
      if (event.mode == Mode::Read && readsStock(event) && event.as<Status>() == Status::Ok)
        readAsReader(event, causes);
      break;
    case Kind::RequestBegan:
    case Kind::StartedOver:
      if (event.mode == Mode::Read) firstReads_.erase(event.worker);
      break;
    case Kind::StockWritten: write(event, state, causes); break;
    case Kind::StockSeen:
      see(event.value, event.at);
      if (event.detail != 0) readBack(event);
      break;
    case Kind::RunEnded:
      if (!readBack_) noteFirst(unknownAt_, event.at);
      break;
    default: break;
  }
}

StockCheck::Level* StockCheck::levelOf(std::int32_t value) {
  const auto index = static_cast<std::size_t>(std::int64_t{initial_} - 1 - value);
  return index < levels_.size() ? &levels_[index] : nullptr;
}

void StockCheck::send(const Event& event) {
  if (readsStock(event)) sales_[indexOf(event.worker)] = {.readSentAt = event.at};
  if (!writesStock(event)) return;
  // A decrement names no value, but each can reach one lower than those sent before it.
  const std::int64_t next = initial_ - 1 - std::ssize(levels_);
  if (event.purpose == Purpose::TakeFromStock ? next >= 0 : event.value == next)
    levels_.emplace_back();
  if (Level* level = levelOf(event.value); level != nullptr) {
    level->sender = event.worker;
    level->sent += isBlind(event) ? 1 : 0;
  }
}

void StockCheck::answer(const Event& event, const State& state) {
  Sale& sale = sales_[indexOf(event.worker)];
  if (readsStock(event) && event.as<Status>() == Status::Ok) {
    sale.readAt = event.at;
    see(event.value, event.at);
  }
  if (!writesStock(event)) return;

  if (sale.raced) racingWrites_.emplace_back(event.at, event.worker);
  Level* level = levelOf(event.value);
  const bool wasRefused = event.as<Status>() == Status::Refused;
  if (level == nullptr || !(inDoubt(event.as<Status>()) || wasRefused) || sale.writeApplied ||
      !isBlind(event))
    return;
  if (wasRefused || withheld_.wasWithheld(event)) {
    level->sent -= level->sent > 0 ? 1 : 0;
    return;
  }
  // Of two holders that read the same value, fencing lets both write only if their tokens are
  // equal.
  const std::int32_t token = state[event.worker].token;
  if ((level->applied() && level->writersToken == token) ||
      (level->doubted() && level->doubtersToken == token))
    noteDoubt(event);
  level->doubter = event.worker;
  level->doubtersToken = token;
}

void StockCheck::readAsReader(const Event& event, const Causes& causes) {
  // FOR UPDATE reads the stock for each take.
  if (event.purpose == Purpose::LockStock) firstReads_.erase(event.worker);
  const auto [first, isFirst] = firstReads_.try_emplace(event.worker, event.at, event.value);
  if (isFirst || first->second.value == event.value || tamperedWith_) return;
  const Level* level = levelOf(event.value);
  const WorkerId writer = level == nullptr                      ? WorkerId::None
                          : level->sent > 1 && level->applied() ? level->writer
                                                                : level->sender;
  // Only someone outside the lab can have put the first stock back.
  if (writer == WorkerId::None) return noteTampering(event.at);
  noteFirst(changedUnderReaderAt_, event.at);
  if (changes_.size() == mostFindingsOfAKind) return;
  changes_.push_back(
      {FindingKind::ChangedUnderReader,
       event.at,
       {event.worker, writer},
       causes.ofChangeUnderReader(event.worker, first->second.at, first->second.value, writer,
                                  event.value, event.at),
       {first->second.at, event.at}});
}

void StockCheck::noteDoubt(const Event& write) {
  noteFirst(doubtedAt_, write.at);
  highestDoubted_ = std::max(highestDoubted_, write.value);
}

void StockCheck::write(const Event& event, const State& state, const Causes& causes) {
  Level* level = levelOf(event.value);
  if (level == nullptr) return;
  see(event.value, event.at);

  Sale& sale = sales_[indexOf(event.worker)];
  const std::int32_t token = state[event.worker].token;
  sale.writeApplied = true;
  if (level->doubted() && level->doubtersToken == token) noteDoubt(event);
  if (level->applied()) {
    // Otherwise it read a stock that had been put back, which is not this worker's fault.
    sale.raced = sale.readSentAt <= level->appliedAt;
    if (!sale.raced) explainRise(event.value + 1, event.at);
    if (tamperedWith_) return;
    ++repeats_;
    noteFirst(violatedAt_, event.at);
    if (sale.raced && findings_.size() < mostFindingsOfAKind) {
      findings_.push_back(
          {FindingKind::LostUpdate,
           event.at,
           {level->writer, event.worker},
           causes.ofLostUpdate(
               {level->writer, level->readAt, level->appliedAt, level->writersToken},
               {event.worker, sale.readAt, event.at, token}, event.value),
           {level->readAt, sale.readAt},
           {level->appliedAt, event.at}});
    }
  }
  level->readAt = sale.readAt;
  level->appliedAt = event.at;
  level->writer = event.worker;
  level->writersToken = token;
}

void StockCheck::readBack(const Event& event) {
  readBack_ = true;
  if (event.value > lowestSeen_) explainRise(event.value, event.at);
  if (highestDoubted_ < lowestSeen_) doubtEndedAt_ = event.at;
}

void StockCheck::see(std::int32_t value, Time at) {
  if (value == initial_ || levelOf(value) != nullptr) {
    lowestSeen_ = std::min(lowestSeen_, value);
  } else {
    noteTampering(at);
  }
}

// Someone outside the lab writes the stock, so from here on the counts prove nothing.
void StockCheck::noteTampering(Time at) {
  tamperedWith_ = true;
  noteFirst(unknownAt_, at);
}

// The stock went back up to `value`. Only a second write of that value can have done it.
void StockCheck::explainRise(std::int32_t value, Time at) {
  const Level* level = levelOf(value);
  if (level == nullptr || level->sent < 2) {
    noteTampering(at);
    return;
  }
  if (level->doubted() && findings_.empty()) {
    findings_.push_back(
        {FindingKind::LostUpdate,
         at,
         {level->doubter},
         {{phrase::lostUpdateInDoubt, {level->doubter, value, lowestSeen_}}, {level->doubter}}});
  }
  noteFirst(violatedAt_, at);
}

Verdict StockCheck::verdictAt(Time time) const {
  for (const std::optional<Time>& at : {violatedAt_, changedUnderReaderAt_}) {
    if (at && *at <= time) return Verdict::Violated;
  }
  if (doubtedAt_ && *doubtedAt_ <= time && time < doubtEndedAt_) return Verdict::Unknown;
  return unknownAt_ && *unknownAt_ <= time ? Verdict::Unknown : Verdict::Ok;
}

std::int64_t StockCheck::lostUpdates(const State& state) const {
  if (tamperedWith_ || !violatedAt_) return repeats_;
  // Every value down to the lowest seen was written at least once.
  return repeats_ + std::max(0, state.stock - lowestSeen_);
}

bool StockCheck::lostAnUpdate(Time answeredAt, WorkerId worker) const {
  const auto atThatTime =
      std::ranges::equal_range(racingWrites_, answeredAt, {}, &std::pair<Time, WorkerId>::first);
  return std::ranges::any_of(atThatTime, [&](const auto& write) { return write.second == worker; });
}

void StockCheck::collect(std::vector<Finding>& findings) const {
  findings.append_range(findings_);
  findings.append_range(changes_);
}

}  // namespace locklab
