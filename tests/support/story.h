#pragma once

#include "tests/support/support.h"

namespace locklab::test {

constexpr WorkerId w1{1}, w2{2}, w3{3};

/// Writes a history by hand. Each event comes a millisecond after the last.
class Story {
 public:
  explicit Story(int workers, LockDesign lock = {OwnerRule::OneEntry, Server::Redis},
                 Scenario scenario = {});

  Story& add(Event event);
  Story& note(WorkerId worker, Kind kind) { return add({.worker = worker, .kind = kind}); }
  Story& send(WorkerId worker, Step step, std::int32_t value = 0);
  Story& answer(WorkerId worker, Step step, Status status = Status::Ok, std::int32_t value = 0);

  /// Begins a request, whose first try is answered.
  Story& ask(WorkerId worker);
  Story& grant(WorkerId worker) { return note(worker, Kind::Granted); }
  Story& read(WorkerId worker, std::int32_t stock);
  Story& write(WorkerId worker, std::int32_t stock);
  Story& release(WorkerId worker) {
    return note(worker, Kind::ReleaseBegan).note(worker, Kind::RequestEnded);
  }
  Event aboutLockOf(WorkerId owner, Kind kind) const;
  Story& create(WorkerId owner, Lease lease);
  Story& remove(WorkerId owner, Removal cause, WorkerId by = WorkerId::None);
  /// Reads the stock back and ends the run.
  Story& end(std::int32_t stock, Ending ending = Ending::Finished);

  Time now() const { return record_->history().end(); }
  const RunRecord& record() const { return *record_; }
  const std::shared_ptr<RunRecord>& sharedRecord() const { return record_; }
  Report report() const;

 private:
  std::shared_ptr<RunRecord> record_;
};

}  // namespace locklab::test
