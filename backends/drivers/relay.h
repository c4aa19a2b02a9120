#pragma once

#include "backends/drivers/stream.h"
#include "backends/drivers/traffic.h"

namespace locklab {

/// One of a library's connections, and the one to the server that it stands for. It carries each
/// message across, as the worker's faults allow. It must outlive its worker's coroutines.
class Relay {
 public:
  /// `connect` is called only when the first request gets through.
  Relay(EventLoop& loop, Traffic& traffic, Descriptor client,
        std::unique_ptr<wire::Decoder> decoder, std::function<Descriptor()> connect);

  /// Makes it look again at what it is waiting for.
  void wake();
  /// Ends both connections. Their open calls are lost.
  void close();
  bool isOver() const { return running_ == 0; }

 private:
  struct OpenCall {
    Call call;
    Ticket ticket;
    std::optional<FaultKind> loss;
  };

  Task<> carryRequests();
  Task<> carryReplies();
  /// Returns the call's ticket, or 0 if it is not recorded.
  Task<Ticket> beginCall(Command command);
  Task<> endCall(Ticket ticket, Reply reply);
  bool isServerFull() const;
  bool mayCross(Time sentAt) const;
  /// Waits until a message that was sent then has crossed, or the relay has been closed.
  Task<> cross(Time sentAt, Latch& changed);
  OpenCall* find(Ticket ticket);
  Stream& server();
  void flush();

  EventLoop& loop_;
  Traffic& traffic_;
  std::unique_ptr<wire::Decoder> decoder_;
  std::function<Descriptor()> connect_;
  Latch forRequests_;
  Latch forReplies_;
  Stream client_;
  std::optional<Stream> server_;
  std::vector<OpenCall> open_;
  bool isClosed_ = false;
  int running_ = 2;
};

}  // namespace locklab
