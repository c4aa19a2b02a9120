#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "core/protocol/pool.h"

namespace locklab {

namespace detail {

template <class Value>
struct Result {
  void return_value(Value returned) { value.emplace(std::move(returned)); }
  Value take() { return std::move(*value); }
  std::optional<Value> value;
};

template <>
struct Result<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// A coroutine that starts when awaited. It owns its frame, and so the frames that it awaits:
/// destroying the outermost task ends them all, wherever they are suspended.
template <class Value = void>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };

  struct promise_type : detail::Result<Value> {
    static void* operator new(std::size_t size) { return pool::take(size); }
    static void operator delete(void* frame, std::size_t size) { pool::giveBack(frame, size); }

    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr error;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  Handle handle() const { return handle_; }

  bool await_ready() const noexcept { return false; }
  Handle await_suspend(std::coroutine_handle<> caller) noexcept {
    handle_.promise().caller = caller;
    return handle_;
  }
  Value await_resume() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    return handle_.promise().take();
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace locklab
