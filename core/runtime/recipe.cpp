#include "core/runtime/recipe.h"

namespace locklab {

Task<> LockRecipe::serve() {
  if (!co_await acquire()) co_return;
  note(Kind::Granted);
  co_await sell();
  note(Kind::ReleaseBegan);
  co_await release();
}

Task<> Recipe::sell() {
  const std::int32_t left = co_await read();
  if (left <= 0) co_return;
  co_await work();
  co_await write(left - 1);
}

Task<std::int32_t> Recipe::read(Where where) const {
  const Server store = request_.scenario.store;
  for (;;) {
    const Reply reply = co_await request_.calls.call(Step::Read, readStock(store), where);
    if (reply.answered()) co_return stockIn(reply, store);
    request_.calls.renewSession(Object::Stock);
  }
}

Task<> Recipe::work(Where where) const {
  return request_.calls.work(request_.work, where);
}

Task<> Recipe::write(std::int32_t stock, Where where) const {
  const Server store = request_.scenario.store;
  for (;;) {
    const Reply reply = co_await request_.calls.call(Step::Write, writeStock(store, stock), where);
    if (reply.answered()) stockIn(reply, store);
    // Only a write that was certainly not applied may be sent again.
    if (reply.status != Status::SessionExpired) co_return;
    request_.calls.renewSession(Object::Stock);
  }
}

}  // namespace locklab
