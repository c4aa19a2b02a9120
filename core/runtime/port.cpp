#include "core/runtime/port.h"

#include "core/scenario/words.h"

namespace locklab {

const Enclosure Enclosure::empty;

Reply failure(Status status, std::string why, bool denied) {
  Reply reply{status};
  reply.enclose({.error = std::move(why), .denied = denied});
  return reply;
}

// A lock holds "w3-17" or "DEADLINE:w3-17". A stock holds "50" or "50:FENCE".
void readContent(Reply& reply, std::string_view content) {
  const std::size_t colon = content.find(':');
  const auto first = parseInteger(content.substr(0, colon));
  const std::string_view last = content.substr(colon + 1);
  if (reply.name.object == Object::Lock) {
    reply.name.id = parseRequestId(last);
    if (colon != std::string_view::npos) reply.deadline = first;
  }
  if (reply.name.object != Object::Stock) return;

  if (first >= INT32_MIN && first <= INT32_MAX) {
    reply.value = static_cast<std::int32_t>(*first);
    reply.token = colon == std::string_view::npos ? 0 : parseInteger(last).value_or(0);
  } else {
    reply = failure(Status::Failed, "the stock was overwritten with " + inQuotes(content));
  }
}

std::string contentOf(const Call& call) {
  if (call.name.object == Object::Stock) {
    return std::to_string(call.value) + (call.token == 0 ? "" : ":" + std::to_string(call.token));
  }
  if (call.name.id.worker == WorkerId::None) return {};
  if (call.deadline) return std::to_string(*call.deadline) + ":" + toText(call.name.id);
  return toText(call.name.id);
}

}  // namespace locklab
