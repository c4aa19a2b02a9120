#pragma once

#include "core/runtime/scheduler.h"

namespace locklab {

/// A port that coroutines can await, and that faults can drop or cut off.
class Connection final : PortListener {
 public:
  using NoticeHandler = std::function<void(const Event&)>;

  Connection(Host& host, Scheduler& scheduler, Link link, NoticeHandler onNotice = {});

  /// Sends the call once. Throws SystemError if the server reports an error.
  Task<Reply> exchange(Call call, Time deadline = Time::max());
  /// The two halves of `exchange`, for a caller that spares its frame: await the first.
  Scheduler::Park send(const Call& call, Time deadline);
  void receive(Ticket ticket, Reply& reply);
  /// Sends the call until it is answered, in a new session if need be.
  Task<Reply> insist(Call call);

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
    explicit OpenCall(Ticket given) : ticket(given) {}

    Ticket ticket;
    /// Until the partition heals.
    std::optional<Call> unsent;
    std::optional<Reply> reply;
  };

  void onReply(Ticket ticket, Reply&& reply) override;
  void onNotice(const Event& notice) override;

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
