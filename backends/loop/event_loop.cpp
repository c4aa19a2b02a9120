#include "backends/loop/event_loop.h"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/steady_timer.hpp>

#include <array>
#include <map>
#include <thread>

namespace locklab {

struct EventLoop::Parts {
  void arm() {
    if (actions.empty() || actions.begin()->first >= armedFor) return;
    armedFor = actions.begin()->first;
    timer.expires_at(std::chrono::steady_clock::time_point{armedFor});
    timer.async_wait([this](const asio::error_code& cancelled) {
      if (!cancelled) runDue();
    });
  }

  void runDue() {
    // Nothing arms the timer while the actions run; what they add waits for the next turn.
    armedFor = Time::min();
    const auto rearm = [this] {
      armedFor = Time::max();
      arm();
    };
    try {
      for (const Time due = now(); !actions.empty() && actions.begin()->first <= due;) {
        actions.extract(actions.begin()).mapped()();
      }
    } catch (...) {
      rearm();
      throw;
    }
    rearm();
  }

  asio::io_context context{ASIO_CONCURRENCY_HINT_UNSAFE};
  asio::executor_work_guard<asio::io_context::executor_type> keepRunning{context.get_executor()};
  asio::steady_timer timer{context};
  std::multimap<Time, std::function<void()>> actions;
  Time armedFor = Time::max();
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::at(Time time, std::function<void()> action) {
  parts_->actions.emplace(time, std::move(action));
  parts_->arm();
}

void EventLoop::run(bool ownsACore) {
  // A server on this machine answers in less time than it takes to wake a sleeping core.
  constexpr Duration longestPoll = 200us;
  // A yield that takes this long has met a busy machine, on which a sleeper is woken sooner.
  constexpr Duration busyYield = 1ms;
  constexpr Duration shortestRest = 2ms;
  constexpr Duration longestRest = 128ms;
  Duration rest = shortestRest;
  Time restUntil = ownsACore ? Time{} : Time::max();
  while (parts_->context.run_one() > 0) {
    for (Time active = now(), last = active; last >= restUntil && last - active < longestPoll;) {
      if (parts_->context.poll() > 0) {
        active = last = now();
        continue;
      }
      std::this_thread::yield();
      const Time before = std::exchange(last, now());
      if (last - before < busyYield) continue;
      rest = before - restUntil < rest ? std::min(2 * rest, longestRest) : shortestRest;
      restUntil = last + rest;
    }
  }
}

void EventLoop::stop() {
  parts_->context.stop();
}

void EventLoop::turn(Duration longest) {
  parts_->context.run_one_for(longest);
  parts_->context.poll();
}

struct SocketWatch::Registration {
  asio::posix::stream_descriptor descriptor;
  std::array<bool, 2> awaited{};
};

SocketWatch::SocketWatch(EventLoop& loop, std::function<void(Ready)> onReady)
    : loop_(loop), onReady_(std::move(onReady)) {}

SocketWatch::~SocketWatch() {
  forget();
}

void SocketWatch::await(int socket, Ready what) {
  if (!registration_) {
    registration_ = std::make_shared<Registration>(
        Registration{asio::posix::stream_descriptor{loop_.parts_->context, socket}});
  }
  const auto slot = static_cast<std::size_t>(what);
  if (std::exchange(registration_->awaited[slot], true)) return;

  using Descriptor = asio::posix::stream_descriptor;
  registration_->descriptor.async_wait(
      what == Ready::ToRead ? Descriptor::wait_read : Descriptor::wait_write,
      [this, what, slot, current = std::weak_ptr{registration_}](const asio::error_code&) {
        if (current.expired()) return;
        registration_->awaited[slot] = false;
        onReady_(what);
      });
}

void SocketWatch::forget() {
  if (registration_) registration_->descriptor.release();
  registration_.reset();
}

}  // namespace locklab
