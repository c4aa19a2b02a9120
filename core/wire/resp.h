#pragma once

#include <string>
#include <vector>

#include "core/protocol/reply.h"
#include "core/scenario/words.h"

/// Redis's protocol, in versions 2 and 3. Debian's hiredis reads only the first, and cannot say
/// where a value ends.
namespace locklab::wire {

/// The command as it goes over the wire.
std::string respOf(Words command);

/// Reads one command or answer from the start of some bytes.
class RespReader {
 public:
  enum class Result : std::uint8_t { Whole, Partial, Garbled };

  explicit RespReader(std::string_view bytes) : bytes_(bytes) {}

  /// An array of strings, or words on a line. Only the first `mostItems` are kept.
  Result readCommand(std::vector<std::string_view>& words);
  /// What RESP2 lacks becomes its nearest type. Long texts and lists are cut.
  Result readAnswer(RedisAnswer& answer);
  /// Of what has been read.
  std::size_t size() const { return at_; }

  static constexpr std::size_t mostItems = 32;
  static constexpr std::size_t longestText = 256;

 private:
  bool fail(Result result);
  bool readLine(std::string_view& line);
  bool readCount(std::string_view digits, std::int64_t& count);
  bool readBulk(std::int64_t length, std::string_view& text);
  bool readValue(RedisAnswer& value, int depth);
  bool readItems(RedisAnswer& list, std::int64_t count, int depth);

  std::string_view bytes_;
  std::size_t at_ = 0;
  Result result_ = Result::Whole;
};

}  // namespace locklab::wire
