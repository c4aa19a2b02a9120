#include "core/wire/resp.h"

#include <fmt/format.h>

#include <ranges>

namespace locklab::wire {

std::string respOf(Words command) {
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

bool RespReader::fail(Result result) {
  result_ = result;
  return false;
}

bool RespReader::readLine(std::string_view& line) {
  const std::size_t end = bytes_.find('\n', at_);
  if (end == std::string_view::npos) return fail(Result::Partial);
  line = bytes_.substr(at_, end - at_);
  if (line.ends_with('\r')) line.remove_suffix(1);
  at_ = end + 1;
  return true;
}

bool RespReader::readCount(std::string_view digits, std::int64_t& count) {
  count = parseInteger(digits).value_or(-2);
  return (count >= -1 && count <= INT32_MAX) || fail(Result::Garbled);
}

bool RespReader::readBulk(std::int64_t length, std::string_view& text) {
  if (std::ssize(bytes_.substr(at_)) < length + 2) return fail(Result::Partial);
  text = bytes_.substr(at_, length);
  at_ += length + 2;
  return true;
}

RespReader::Result RespReader::readCommand(std::vector<std::string_view>& words) {
  words.clear();
  const auto keep = [&](std::string_view word) {
    if (words.size() < mostItems) words.push_back(word.substr(0, longestText));
  };
  std::string_view line;
  if (!readLine(line)) return result_;
  if (!line.starts_with('*')) {
    for (const auto word : trimmed(line) | std::views::split(' ')) {
      if (!word.empty()) keep(std::string_view{word});
    }
    return result_;
  }
  std::int64_t count = 0;
  for (bool goesOn = readCount(line.substr(1), count); goesOn && count > 0; --count) {
    std::int64_t length = 0;
    goesOn = readLine(line) && (line.starts_with('$') || fail(Result::Garbled)) &&
             readCount(line.substr(1), length) && (length >= 0 || fail(Result::Garbled)) &&
             readBulk(length, line);
    keep(line);
  }
  return result_;
}

RespReader::Result RespReader::readAnswer(RedisAnswer& answer) {
  readValue(answer, 0);
  return result_;
}

bool RespReader::readItems(RedisAnswer& list, std::int64_t count, int depth) {
  list.type = count < 0 ? RedisAnswer::Type::Nil : RedisAnswer::Type::Array;
  for (; count > 0; --count) {
    RedisAnswer item;
    if (!readValue(item, depth + 1)) return false;
    if (list.items.size() < mostItems && depth < 2) list.items.push_back(std::move(item));
  }
  return true;
}

bool RespReader::readValue(RedisAnswer& value, int depth) {
  using Type = RedisAnswer::Type;
  constexpr int deepest = 32;
  std::string_view line;
  if (!readLine(line)) return false;
  if (line.empty() || depth > deepest) return fail(Result::Garbled);
  const char mark = line.front();
  std::string_view text = line.substr(1);
  std::int64_t count = 0;
  switch (mark) {
    case '_': return true;
    case '#':
    case ':':
      value = {Type::Integer, text == "t" ? 1 : parseInteger(text).value_or(0)};
      return true;
    case '+':
    case '-':
    case ',':
    case '(': break;
    case '$':
    case '!':
    case '=':
      if (!readCount(text, count)) return false;
      if (count < 0) return true;
      if (!readBulk(count, text)) return false;
      break;
    case '*':
    case '~':
    case '>': return readCount(text, count) && readItems(value, count, depth);
    case '%': return readCount(text, count) && readItems(value, 2 * count, depth);
    case '|': {
      RedisAnswer attributes;
      return readCount(text, count) && readItems(attributes, 2 * count, depth) &&
             readValue(value, depth + 1);
    }
    default: return fail(Result::Garbled);
  }
  value.type = mark == '+' ? Type::Status : mark == '-' || mark == '!' ? Type::Error : Type::Text;
  value.text = text.substr(0, longestText);
  return true;
}

}  // namespace locklab::wire
