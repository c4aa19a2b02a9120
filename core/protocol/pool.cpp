#include "core/protocol/pool.h"

namespace locklab::pool::detail {
namespace {

/// Frees a thread's spares as it ends. They have no destructor, which would cost each use a check.
struct Janitor {
  ~Janitor() {
    for (Spare*& first : spares) {
      while (first != nullptr) ::operator delete(std::exchange(first, first->next));
    }
  }
};

}  // namespace

void* takeFresh(std::size_t size) {
  thread_local const Janitor janitor;
  return ::operator new(size / grain < spares.size() ? (size / grain + 1) * grain : size);
}

}  // namespace locklab::pool::detail
