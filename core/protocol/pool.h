#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <string>
#include <utility>

/// Memory for coroutine frames and commands. A call makes several, which live for moments, so each
/// thread keeps what it has freed for reuse.
namespace locklab::pool {

namespace detail {

inline constexpr std::size_t grain = 64;
// With nothing kept, ASan can still tell when a destroyed frame is used.
#ifdef __SANITIZE_ADDRESS__
inline constexpr std::size_t sizesKept = 0;
#else
inline constexpr std::size_t sizesKept = 32;
#endif

struct Spare {
  Spare* next;
};

[[gnu::tls_model(
    "initial-exec")]] inline constinit thread_local std::array<Spare*, sizesKept> spares{};

void* takeFresh(std::size_t size);

}  // namespace detail

inline void* take(std::size_t size) {
  const std::size_t kind = size / detail::grain;
  if (kind >= detail::spares.size() || detail::spares[kind] == nullptr)
    return detail::takeFresh(size);
  return std::exchange(detail::spares[kind], detail::spares[kind]->next);
}

inline void giveBack(void* memory, std::size_t size) noexcept {
  const std::size_t kind = size / detail::grain;
  if (kind >= detail::spares.size()) return ::operator delete(memory);
  detail::spares[kind] = new (memory) detail::Spare{detail::spares[kind]};
}

template <class Value>
struct Allocator {
  using value_type = Value;

  Allocator() = default;
  template <class Other>
  Allocator(const Allocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(take(count * sizeof(Value))); }
  void deallocate(Value* memory, std::size_t count) noexcept {
    giveBack(static_cast<void*>(memory), count * sizeof(Value));
  }
  bool operator==(const Allocator&) const = default;
};

/// A value that lies in the pool, so that moving it moves a pointer. It may be empty.
template <class Value>
class Box {
 public:
  Box() = default;
  template <class Given>
    requires(!std::same_as<std::remove_cvref_t<Given>, Box> &&
             std::constructible_from<Value, Given>)
  Box(Given&& given) : value_(new (take(sizeof(Value))) Value(std::forward<Given>(given))) {}
  Box(const Box& other) : Box(other.value_ != nullptr ? Box(*other.value_) : Box()) {}
  Box(Box&& other) noexcept : value_(std::exchange(other.value_, nullptr)) {}
  Box& operator=(Box other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Box() {
    if (value_ != nullptr) destroy();
  }

  Value* get() { return value_; }
  const Value* get() const { return value_; }

 private:
  [[gnu::noinline]] void destroy() {
    value_->~Value();
    giveBack(value_, sizeof(Value));
  }

  Value* value_ = nullptr;
};

using String = std::basic_string<char, std::char_traits<char>, Allocator<char>>;

}  // namespace locklab::pool
