#include "core/runtime/recipe.h"

#include "core/runtime/store.h"

namespace locklab {

Task<> LockRecipe::serve() {
  if (!co_await acquire()) co_return;
  note(Kind::Granted, token_);
  co_await sell(token_);
  note(Kind::ReleaseBegan);
  co_await release();
}

Task<> Recipe::sell(std::int64_t token) {
  Reply stock = co_await read(token);
  if (!stock.ok() || stock.value <= 0) co_return;
  co_await work();
  co_await write(stock.value - 1, token);
}

Task<Reply> Recipe::read(std::int64_t token, Where where) {
  const Call call = readStock(scenario().store, token);
  for (;;) {
    Reply reply = co_await calls.call(Step::Read, call, where);
    checkStockExists(reply, scenario().store);
    if (reply.answered()) co_return reply;
    calls.renewSession(call);
  }
}

Task<Reply> Recipe::write(std::int32_t stock, std::int64_t token, Where where) {
  return write(writeStock(scenario().store, stock, token), where);
}

Task<Reply> Recipe::write(Call call, Where where) {
  for (;;) {
    Reply reply = co_await calls.call(Step::Write, call, where);
    checkStockExists(reply, scenario().store);
    if (!maySendAgain(reply.status)) co_return reply;
    calls.renewSession(call);
  }
}

}  // namespace locklab
