#include "core/runtime/recipe.h"

namespace locklab {

Task<> Recipe::sell(std::int64_t token) {
  const Reply read = co_await store.read(token);
  const int stock = store.stockIn(read);
  if (stock <= 0) co_return;
  co_await work();
  co_await store.write(stock - 1, token);
}

Task<> Recipe::readTwice(std::int64_t token) {
  if (!co_await store.read(token)) co_return;
  co_await work();
  if (co_await store.read(token)) note(Kind::Served);
}

Task<> Recipe::usePermit() {
  co_await work();
  note(Kind::Served);
}

Task<> Recipe::sellUncommitted(std::int64_t token) {
  const int stock = store.stockIn(co_await store.read(token));
  if (stock <= 0) co_return;
  co_await work();
  co_await store.prepare(stock - 1, token);
}

Task<bool> Recipe::commit() {
  co_return co_await store.commit();
}

}  // namespace locklab
