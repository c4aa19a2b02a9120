#pragma once

#include <functional>
#include <memory>

#include "core/scenario/duration.h"

namespace locklab {

/// One thread's timers and sockets. It keeps Asio's headers out of every other file.
/// An exception in a callback comes out of `run` or `turn`, and the loop can go on afterwards.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// The monotonic clock, which all processes share.
  static Time now() { return std::chrono::steady_clock::now().time_since_epoch(); }

  /// Actions that are due together run in the order in which they were given.
  void at(Time time, std::function<void()> action);

  /// Until `stop`. With a core of its own, it polls for a moment before it sleeps.
  void run(bool ownsACore);
  void stop();
  /// Waits at most this long for something to happen, and handles all that is ready.
  void turn(Duration longest);

 private:
  friend class SocketWatch;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Timers that are dropped when their owner goes.
class Timers {
 public:
  explicit Timers(EventLoop& loop) : loop_(loop) {}

  void after(Duration delay, std::function<void()> action) {
    loop_.at(EventLoop::now() + delay, [alive = std::weak_ptr{alive_}, action = std::move(action)] {
      if (!alive.expired()) action();
    });
  }

 private:
  EventLoop& loop_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

/// Waits on a socket that a client library owns.
class SocketWatch {
 public:
  enum class Ready : std::uint8_t { ToRead, ToWrite };

  SocketWatch(EventLoop& loop, std::function<void(Ready)> onReady);
  ~SocketWatch();

  /// Calls back once, when the socket is ready. Asking again before that changes nothing.
  void await(int socket, Ready what);
  /// Call this as soon as the socket is closed, before its number can be reused.
  void forget();

 private:
  struct Registration;

  EventLoop& loop_;
  std::function<void(Ready)> onReady_;
  std::shared_ptr<Registration> registration_;
};

}  // namespace locklab
