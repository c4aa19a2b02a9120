// With no owner, acquires differ only in when they may take effect, and so do releases. Any order
// that explains a history can thus be rearranged so that no operation takes effect until some
// answer forces it, and so that of the open operations of a kind, the one answered first goes
// first. Only that one order need be tried, which takes O(n log n).

#include "core/formats/mutex_check.h"

#include <queue>

namespace locklab {
namespace {

using Function = MutexHistory::Function;
using Result = MutexHistory::Result;

/// The entry by which an operation must have taken effect, and the operation.
using Due = std::pair<std::size_t, std::size_t>;
using Pending = std::priority_queue<Due, std::vector<Due>, std::greater<>>;

constexpr std::size_t never = SIZE_MAX;

}  // namespace

std::optional<Unexplained> checkMutex(const MutexHistory& history) {
  Pending acquires;
  Pending releases;
  std::optional<std::size_t> holder;

  for (std::size_t entry = 0; entry < history.entries.size(); ++entry) {
    const std::size_t id = history.entries[entry].operation;
    const MutexHistory::Operation& operation = history.operations[id];
    if (operation.result == Result::Fail) continue;
    Pending& alike = operation.function == Function::Acquire ? acquires : releases;
    if (!history.isAnswer(entry)) {
      alike.emplace(operation.result == Result::Ok ? operation.answer : never, id);
    }
    // At most twice: this operation, after one of the other kind if the mutex calls for it.
    while (!alike.empty() && alike.top().first == entry) {
      Pending& possible = holder ? releases : acquires;
      if (possible.empty()) return Unexplained{entry, holder};
      holder = holder ? std::nullopt : std::optional{possible.top().second};
      possible.pop();
    }
  }
  return {};
}

}  // namespace locklab
