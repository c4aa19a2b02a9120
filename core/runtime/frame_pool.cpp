#include "core/runtime/frame_pool.h"

#include <array>
#include <new>
#include <utility>

namespace locklab::frame_pool {
namespace {

constexpr std::size_t grain = 64;
// With nothing kept, ASan can still tell when a destroyed frame is used.
#ifdef LOCKLAB_SANITIZE
constexpr std::size_t sizesKept = 0;
#else
constexpr std::size_t sizesKept = 32;
#endif

struct Spare {
  Spare* next;
};

struct Pool {
  ~Pool() {
    for (Spare*& first : spares) {
      while (first != nullptr) ::operator delete(std::exchange(first, first->next));
    }
  }
  std::array<Spare*, sizesKept> spares{};
};

thread_local Pool pool;

}  // namespace

void* take(std::size_t size) {
  const std::size_t kind = size / grain;
  if (kind >= pool.spares.size()) return ::operator new(size);
  Spare*& first = pool.spares[kind];
  return first != nullptr ? std::exchange(first, first->next) : ::operator new((kind + 1) * grain);
}

void giveBack(void* frame, std::size_t size) noexcept {
  const std::size_t kind = size / grain;
  if (kind >= pool.spares.size()) return ::operator delete(frame);
  pool.spares[kind] = new (frame) Spare{pool.spares[kind]};
}

}  // namespace locklab::frame_pool
