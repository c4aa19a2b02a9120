#pragma once

#include <zookeeper/zookeeper.h>

#include <optional>
#include <string>

#include "backends/loop/event_loop.h"
#include "core/scenario/address.h"

namespace locklab {

/// Drives one handle of the single-threaded C client from an event loop.
/// Destroying it is a crash, which leaves the session to expire.
class ZkHandle {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    /// Comes from inside the library: a watch fired, or the session changed state.
    virtual void onEvent(int type, int state, std::string_view path) = 0;
    /// The library has returned. `readFrame` if it took a whole frame from a live connection.
    virtual void afterTurn(bool readFrame) = 0;
    virtual bool mayReconnect() const { return true; }
  };

  /// `session` resumes an existing session.
  ZkHandle(EventLoop& loop, const std::string& address, Duration timeout, Owner& owner,
           const clientid_t* session = nullptr);
  ~ZkHandle();

  /// Null if the address could not be resolved.
  zhandle_t* get() const { return handle_; }
  /// By digest, if the address has a user. Call it before the first request.
  void logIn(const Address& address);
  bool isConnected() const;
  bool isExpired() const;

  /// Makes requests through `begin`, and sends them in one packet.
  void send(const std::function<void()>& begin);
  void freeze(bool frozen);
  /// Cuts the connection. The library connects again, in the same session.
  void drop() const;

  /// Ends the session. Waiting for the server to confirm blocks the thread, for at most 1.5 s.
  void close(bool waitForServer);

 private:
  void serve(int events);
  void awaitNext();
  void limitHandshake();
  void wakeIn(Duration delay);
  void release(std::optional<int> shutdownHow);

  Owner& owner_;
  SocketWatch watch_;
  Timers timers_;
  zhandle_t* handle_ = nullptr;
  int socket_ = -1;
  Time wakeAt_ = Time::max();
  /// When the handshake that is under way will be given up.
  std::optional<Time> handshakeDeadline_;
  Duration handshakePatience_ = 1s;
  bool frozen_ = false;
};

}  // namespace locklab
