#include "tests/support/story.h"

namespace locklab::test {

namespace {

Event callOf(WorkerId worker, Step step, std::int32_t value) {
  return {.worker = worker,
          .value = value,
          .number = static_cast<std::int32_t>(step),
          .kind = Kind::Called,
          .step = step,
          .purpose = step == Step::Read    ? Purpose::ReadStock
                     : step == Step::Write ? Purpose::WriteStock
                                           : Purpose::Change};
}

}  // namespace

Story::Story(int workers, LockDesign lock, Scenario scenario) {
  scenario.workerCount = workers;
  record_ = std::make_shared<RunRecord>(RunHeader{scenario, lock, "story"});
  for (int i = 0; i < workers; ++i) record_->append({.worker = workerAt(i), .kind = Kind::Joined});
}

Story& Story::add(Event event) {
  event.at = now() + 1ms;
  record_->append(event);
  return *this;
}

Story& Story::send(WorkerId worker, Step step, std::int32_t value) {
  return add(callOf(worker, step, value));
}

Story& Story::answer(WorkerId worker, Step step, Status status, std::int32_t value) {
  Event answer = callOf(worker, step, value).with(status);
  answer.kind = Kind::Answered;
  return add(answer);
}

Story& Story::ask(WorkerId worker) {
  add({.worker = worker, .id = {worker, 1}, .kind = Kind::RequestBegan});
  return send(worker, Step::Acquire).answer(worker, Step::Acquire);
}

Story& Story::read(WorkerId worker, std::int32_t stock) {
  return send(worker, Step::Read).answer(worker, Step::Read, Status::Ok, stock);
}

Story& Story::write(WorkerId worker, std::int32_t stock) {
  send(worker, Step::Write, stock)
      .add({.worker = worker, .value = stock, .kind = Kind::StockWritten});
  return answer(worker, Step::Write, Status::Ok, stock);
}

Event Story::aboutLockOf(WorkerId owner, Kind kind) const {
  return {.id = {owner, 1},
          .number = number(owner),
          .name = record_->header().texts->add("lock"),
          .kind = kind};
}

Story& Story::create(WorkerId owner, Lease lease) {
  Event created = aboutLockOf(owner, Kind::EntryCreated).with(lease);
  created.worker = owner;
  created.value = lease == Lease::Ttl ? 10'000 : 0;
  return add(created);
}

Story& Story::remove(WorkerId owner, Removal cause, WorkerId by) {
  Event removed = aboutLockOf(owner, Kind::EntryRemoved).with(cause);
  removed.worker = by;
  return add(removed);
}

Story& Story::end(std::int32_t stock, Ending ending) {
  return add({.value = stock, .kind = Kind::StockSeen, .detail = 1})
      .add(Event{.kind = Kind::RunEnded}.with(ending));
}

Report Story::report() const {
  return makeReport(record_->header(), record_->analysis(), record_->history().latest(), {});
}

}  // namespace locklab::test
