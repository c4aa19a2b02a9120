#pragma once

#include <hiredis/hiredis.h>

#include <string>

#include "core/protocol/reply.h"
#include "core/wire/resp.h"

namespace locklab {

inline std::string_view textOf(const redisReply& answer) {
  return {answer.str, answer.len};
}

inline RedisAnswer copyOf(const redisReply& answer) {
  using Type = RedisAnswer::Type;
  switch (answer.type) {
    case REDIS_REPLY_INTEGER: return {Type::Integer, answer.integer};
    case REDIS_REPLY_STRING: return {Type::Text, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_STATUS: return {Type::Status, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_ERROR: return {Type::Error, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_ARRAY: break;
    default: return {};
  }
  RedisAnswer array{Type::Array};
  array.items.reserve(answer.elements);
  for (const redisReply* item : std::span{answer.element, answer.elements})
    array.items.push_back(copyOf(*item));
  return array;
}

}  // namespace locklab
