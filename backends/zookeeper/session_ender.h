#pragma once

#include "backends/loop/session_slot.h"
#include "backends/zookeeper/zk_handle.h"

namespace locklab {

/// Ends another client's session now, by joining it with its credentials and closing it.
class SessionEnder final : ZkHandle::Owner {
 public:
  SessionEnder(EventLoop& loop, const std::string& address, SessionSlot& victim,
               std::function<void()> onDone);
  ~SessionEnder() override {
    if (!isDone()) victim_.seized = false;
  }

  bool isDone() const { return !onDone_; }

 private:
  void onEvent(int /*type*/, int /*state*/, std::string_view /*path*/) override {}
  void afterTurn(bool readFrame) override;

  SessionSlot& victim_;
  std::function<void()> onDone_;
  clientid_t session_;
  ZkHandle handle_;
};

}  // namespace locklab
