#include "core/runtime/recipe.h"

namespace locklab {

Task<> Recipe::sell(std::int64_t token) {
  const Reply read = co_await store.read(token);
  const int stock = store.stockIn(read);
  if (stock <= 0) co_return;
  co_await work();
  co_await store.write(stock - 1, token);
}

}  // namespace locklab
