#pragma once

#include "core/runtime/scheduler.h"

namespace locklab {

/// A port that coroutines can await, and that faults can drop or cut off.
class Connection final : PortListener {
 public:
  using NoticeHandler = std::function<void(const Notice&)>;

  Connection(Host& host, Scheduler& scheduler, Link link, NoticeHandler onNotice = {});

  /// Sends the call once. Throws SystemError if the server reports an error.
  Task<Reply> exchange(Command command);
  /// The two halves of `exchange`, for a caller that spares its frame: await the first.
  /// `reply` must stay where it is between them.
  Scheduler::Park send(Ticket ticket, const Command& command, Time deadline, Reply& reply);
  void receive(Ticket ticket, const Reply& reply);
  /// Sends the call until it is answered, in a new session if need be.
  Task<Reply> retryUntilAnswered(Command command);

  void pause(bool paused);
  /// While it is cut, nothing crosses, and calls wait for it to heal.
  void cut(bool cut);
  bool isCut() const { return cut_; }
  /// Every open call is lost. Behind a partition, the server hears of that when it heals.
  void drop();
  /// Its worker has died, so nobody is told of replies and notices any more.
  void abandon();

  const Link& link() const { return link_; }
  Port& port() { return *port_; }
  /// Why the last call went unanswered; empty if it was answered.
  const std::string& lastError() const { return lastError_; }
  /// The server is there, but put the last call off.
  bool isBusy() const { return isBusy_; }
  bool isWaiting() const { return !open_.empty(); }
  /// How many calls the server has answered.
  std::uint64_t answers() const { return answers_; }
  /// For after the coroutines that made them have been destroyed.
  void forgetCalls() { open_.clear(); }

 private:
  struct OpenCall {
    Ticket ticket;
    /// Null once it has been filled in.
    Reply* reply;
    /// Until the partition heals.
    std::unique_ptr<Command> unsent{};
  };

  void onReply(Ticket ticket, Reply&& reply) override;
  void onNotice(const Notice& notice) override;

  Scheduler& scheduler_;
  Link link_;
  NoticeHandler onNotice_;
  std::vector<OpenCall> open_;
  std::string lastError_;
  std::uint64_t answers_ = 0;
  bool paused_ = false;
  bool cut_ = false;
  bool dropsWhenHealed_ = false;
  bool isBusy_ = false;
  std::unique_ptr<Port> port_;
};

}  // namespace locklab
