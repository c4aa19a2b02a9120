#pragma once

#include "core/runtime/call.h"

/// The events that a worker records of its calls and of what its servers tell it.
namespace locklab {

class CallRecord {
 public:
  CallRecord(WorkerId worker, WorkerHost& host) : request_{worker}, host_(host) {}

  /// The calls that follow are for this take.
  void turnTo(RequestId take, LockId lock, Mode mode) {
    request_ = take;
    lock_ = lock;
    mode_ = mode;
  }
  void note(Event event, Where where = {}, const Wording& wording = {});

  /// Of a take other than the latest.
  void noteOf(LockId lock, Event event);
  void stood(const Call& call, bool hasSlept);
  void called(const Call& call, Ticket ticket);
  /// The server has carried the call out, whether or not a fault now keeps that from the worker.
  /// Gives the reply of a store its meaning.
  void applied(const Call& call, Reply& reply);
  void answered(const Call& call, Ticket ticket, const Reply& reply);
  void noticed(const Notice& notice);

 private:
  Event eventOf(Kind kind, const Call& call, Ticket ticket) const;
  Wording wordingOf(const Call& call);
  void noteWatch(const Call& call, RequestId owner);

  RequestId request_;
  LockId lock_{};
  Mode mode_{};
  WorkerHost& host_;
  /// A poller sends the same claim over and over, and to spell it costs as much as to simulate it.
  std::optional<RedisCommand> lastClaim_;
  std::string lastClaimsName_;
  std::string lastClaimsText_;
};

}  // namespace locklab
