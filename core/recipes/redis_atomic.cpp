#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

// Nothing can come between the check and the decrement.
constexpr auto decrement = R"lua(--decrement
  if tonumber(redis.call('GET', KEYS[1])) > 0 then
    return tostring(redis.call('DECR', KEYS[1]))
  end)lua";

class RedisAtomic final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override {
    co_await work();
    co_await store.write(Purpose::TakeFromStock, 0, RedisCommand{"EVAL", decrement, 1, store.name});
  }
};

}  // namespace

RecipeInfo redisAtomic() {
  using enum Step;
  return {.name = "redis-atomic",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, atomic script")},
          .summary = {QT_TRANSLATE_NOOP(
              "core", "One script checks the stock and decrements it. No lock was needed.")},
          .lock = {},
          .steps = {Write},
          .make = make<RedisAtomic>,
          .traits = RecipeInfo::SellsByItself,
          .store = Server::Redis};
}

}  // namespace locklab
