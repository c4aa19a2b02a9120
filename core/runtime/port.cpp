#include "core/runtime/port.h"

#include "core/scenario/words.h"

namespace locklab {

void readContent(Reply& reply, std::string_view content) {
  if (reply.name.object == Object::Lock) reply.name.id = parseRequestId(content);
  if (reply.name.object != Object::Stock) return;

  const auto stock = parseInteger(content);
  if (stock >= INT32_MIN && stock <= INT32_MAX) {
    reply.value = static_cast<std::int32_t>(*stock);
  } else {
    reply.status = Status::Failed;
    reply.error = "the stock was overwritten with " + inQuotes(content);
  }
}

std::string contentOf(const Call& call) {
  if (call.name.object == Object::Stock) return std::to_string(call.value);
  return call.name.id.worker == WorkerId::None ? "" : toText(call.name.id);
}

}  // namespace locklab
