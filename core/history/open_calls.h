#pragma once

#include <span>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// Each worker's Called events that have no answer yet, oldest first.
class OpenCalls {
 public:
  explicit OpenCalls(std::size_t workers) : calls_(workers) {}

  void open(const Event& called) { calls_[indexOf(called.worker)].push_back(called); }
  /// Gives the answer the name and the command of its call. False if that call is not open.
  bool close(Event& answered) {
    std::vector<Event>& calls = calls_[indexOf(answered.worker)];
    for (auto call = calls.begin(); call != calls.end(); ++call) {
      if (call->number != answered.number) continue;
      answered.name = call->name;
      answered.command = call->command;
      calls.erase(call);
      return true;
    }
    return false;
  }

  std::span<const Event> of(WorkerId worker) const { return calls_[indexOf(worker)]; }

  /// The answers that say that the worker's open calls will get none.
  std::vector<Event> givenUp(WorkerId worker, Time at) const {
    std::vector<Event> answers = calls_[indexOf(worker)];
    for (Event& answer : answers) {
      answer.at = at;
      answer.kind = Kind::Answered;
      answer.with(Status::Unanswered);
    }
    return answers;
  }

 private:
  std::vector<std::vector<Event>> calls_;
};

}  // namespace locklab
