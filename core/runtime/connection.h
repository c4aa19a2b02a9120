#pragma once

#include "core/runtime/scheduler.h"

namespace locklab {

/// A port that coroutines can await.
class Connection final : PortListener {
 public:
  using NoticeHandler = std::function<void(const Event&)>;

  Connection(Host& host, Scheduler& scheduler, Server server, WorkerId lockOf = WorkerId::None,
             NoticeHandler onNotice = {});

  /// Sends the call once. Throws SystemError if the server reports an error.
  Task<Reply> exchange(Call call);
  /// Sends the call until it is answered, in a new session if need be.
  Task<Reply> insist(Call call);

  Server server() const { return server_; }
  Port& port() { return *port_; }
  /// Why the last call went unanswered; empty if it was answered.
  const std::string& lastError() const { return lastError_; }
  bool isWaiting() const { return waiting_ > 0; }
  /// How many calls the server has answered.
  std::uint64_t answers() const { return answers_; }

 private:
  void onReply(Ticket ticket, Reply reply) override;
  void onNotice(const Event& notice) override;

  Scheduler& scheduler_;
  Server server_;
  NoticeHandler onNotice_;
  std::vector<std::pair<Ticket, Reply>> arrived_;
  std::string lastError_;
  int waiting_ = 0;
  std::uint64_t answers_ = 0;
  std::unique_ptr<Port> port_;
};

/// The calls that read and write the stock in a store.
Call readStock(Server store);
Call writeStock(Server store, std::int32_t value);
/// The stock in the answer to `readStock`. Throws SystemError if it is gone.
std::int32_t stockIn(const Reply& reply, Server store);

}  // namespace locklab
