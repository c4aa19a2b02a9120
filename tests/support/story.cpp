#include "tests/support/story.h"

namespace locklab::test {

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
  return add({.worker = worker, .value = value, .kind = Kind::Called, .step = step});
}

Story& Story::answer(WorkerId worker, Step step, Status status, std::int32_t value) {
  return add(
      Event{.worker = worker, .value = value, .kind = Kind::Answered, .step = step}.with(status));
}

Story& Story::ask(WorkerId worker) {
  add(Event{.worker = worker, .kind = Kind::RequestBegan}.about({Object::None, {worker, 1}}));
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

Story& Story::create(WorkerId owner, Lease lease) {
  return add(
      Event{.worker = owner, .value = lease == Lease::Ttl ? 10'000 : 0, .kind = Kind::EntryCreated}
          .about({Object::Lock, {owner, 1}})
          .with(lease));
}

Story& Story::remove(WorkerId owner, Removal cause, WorkerId by) {
  return add(Event{.worker = by, .kind = Kind::EntryRemoved}
                 .about({Object::Lock, {owner, 1}})
                 .with(cause));
}

Story& Story::end(std::int32_t stock, Ending ending) {
  return add({.value = stock, .kind = Kind::StockSeen, .detail = 1})
      .add(Event{.kind = Kind::RunEnded}.with(ending));
}

Report Story::report() const {
  return makeReport(record_->header(), record_->analysis(), record_->history().latest(), {});
}

}  // namespace locklab::test
