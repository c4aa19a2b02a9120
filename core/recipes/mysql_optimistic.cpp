#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class MysqlOptimistic final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override {
    for (;;) {
      const Reply stock = co_await read();
      if (stock.value <= 0) co_return;
      co_await work();
      // The reply's token is the row's version, which every sale raises.
      const Reply updated =
          co_await write({Op::SqlUpdateIfUnchanged, {Object::Stock}, stock.value - 1, stock.token});
      if (updated.status != Status::Refused) co_return;
    }
  }
};

}  // namespace

const RecipeFactory recipes::mysqlOptimistic = make<MysqlOptimistic>;

}  // namespace locklab
