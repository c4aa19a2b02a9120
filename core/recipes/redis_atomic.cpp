#include "core/recipes/recipes.h"

namespace locklab {
namespace {

// Nothing can come between the check and the decrement.
constexpr Script decrement{R"lua(
  if tonumber(redis.call('GET', KEYS[1])) > 0 then
    return tostring(redis.call('DECR', KEYS[1]))
  end)lua"};

class RedisAtomic final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override {
    co_await work();
    co_await write({.op = Op::RedisDecrement, .name = {Object::Stock}, .script = &decrement});
  }
};

}  // namespace

const RecipeFactory recipes::redisAtomic = make<RedisAtomic>;

}  // namespace locklab
