#pragma once

#include "backends/loop/session_slot.h"
#include "core/runtime/call_layer.h"
#include "core/wire/decoder.h"

namespace locklab {

/// What all of one library's connections share: it turns their messages into the worker's events,
/// at the step that its driver is at.
class Traffic {
 public:
  Traffic(CallLayer& calls, Server server, SessionSlot& session)
      : calls_(calls), server_(server), session_(session) {}

  /// Until the first of these the library is warming up, and its calls are not recorded.
  void beginStep(Step step, Where where);
  /// The library has answered its line. What it sends next is a renewal, or else no step.
  void endStep(bool holds);
  /// Records that the library is being kept waiting, if it has sent nothing for this long since an
  /// answer. False if it may yet be.
  bool noteIfWaiting(Duration quiet);

  /// Nothing if the command is not to be recorded.
  std::optional<Call> callOf(Command command) const;
  void called(const Call& call, Ticket ticket);
  void answered(const Call& call, Ticket ticket, const Reply& reply);
  /// As soon as the server has named a session, so that the lab can end it.
  void keepSession(const Notice& opened);
  void noticed(const Notice& notice);

  CallLayer& calls() { return calls_; }
  bool isCut() const { return calls_.isCutFrom(server_); }
  /// The lab is ending the session, and the library must not take it back.
  bool isSessionSeized() const { return session_.seized; }
  Duration latency() const { return isWarm_ ? calls_.latency() : 0s; }
  void noteDisconnection();

 private:
  void noteSleep(bool triesAgain);

  CallLayer& calls_;
  Server server_;
  SessionSlot& session_;
  Step step_ = Step::Acquire;
  Where where_;
  bool isWarm_ = false;
  bool isInAStep_ = false;
  std::size_t openCalls_ = 0;
  /// Of this acquire: how a try on Redis begins, and what has happened so far.
  std::optional<RedisCommand> firstCommand_;
  std::optional<Time> answeredAt_;
  bool hasSlept_ = false;
  /// The session that was last recorded, unless it is known to be lost.
  std::int64_t recordedSession_ = 0;
};

}  // namespace locklab
