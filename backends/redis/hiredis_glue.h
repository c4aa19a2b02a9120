#pragma once

#include <fmt/format.h>
#include <hiredis/hiredis.h>

#include <string>

#include "core/protocol/reply.h"
#include "core/scenario/words.h"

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

/// The command as it goes over the wire. hiredis takes several times as long to work that out.
inline std::string respOf(Words command) {
  std::string bytes;
  bytes.reserve(128);
  const auto putCount = [&](char mark, std::size_t count) {
    (bytes += mark).append(fmt::format_int{count}.c_str()) += "\r\n";
  };
  putCount('*', command.size());
  for (const std::string_view word : command) {
    putCount('$', word.size());
    bytes.append(word) += "\r\n";
  }
  return bytes;
}

}  // namespace locklab
