#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace locklab {

/// What is wrong with a recording's bytes. The reader adds the file's name.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Seven bits a byte, lowest first, in ten bytes at most. Returns their end.
inline char* putNumberAt(char* place, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *place++ = static_cast<char>(number | 0x80);
  *place = static_cast<char>(number);
  return place + 1;
}

inline void putNumber(std::string& bytes, std::uint64_t number) {
  std::array<char, 10> room{};
  bytes.append(room.data(), putNumberAt(room.data(), number));
}

/// The difference from `last`, which becomes `next`. Steps of 0, -1, 1, -2 and so on are coded
/// as 0, 1, 2, 3. They wrap, so every value has one.
inline std::uint32_t codeOfStep(std::uint32_t& last, std::uint32_t next) {
  const std::uint32_t step = next - std::exchange(last, next);
  return (step << 1) ^ (0 - (step >> 31));
}

/// Four bytes, lowest first.
inline void putWord(std::string& bytes, std::uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

inline void putText(std::string& bytes, std::string_view text) {
  putNumber(bytes, text.size());
  bytes += text;
}

/// Reads what the functions above wrote. Throws Damage rather than pass the end.
class ByteReader {
 public:
  ByteReader() = default;
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::uint64_t number(std::uint64_t most = UINT32_MAX) {
    std::uint64_t result = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      const std::uint64_t next = byte();
      result |= (next & 0x7f) << shift;
      if (result > most) break;
      if (next < 0x80) return result;
    }
    throw Damage("a number is out of range");
  }

  std::uint32_t step(std::uint32_t& last) {
    const auto code = static_cast<std::uint32_t>(number());
    return last += (code >> 1) ^ (0 - (code & 1));
  }

  std::uint32_t word() {
    std::uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) result |= std::uint32_t{byte()} << shift;
    return result;
  }

  std::string_view text() { return take(number()); }

  std::string_view rest() const { return rest_; }

  void expectEnd() const {
    if (!rest_.empty()) throw Damage("a block holds more than it should");
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw Damage("a block holds less than it should");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace locklab
