#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

/// ZooKeeper's encoding, on the wire and in its log.
namespace locklab::wire {

/// ZooKeeper's own numbers.
enum class OpCode : std::int32_t {  // NOLINT(performance-enum-size)
  CloseSession = -11,
  Error = -1,
  Create = 1,
  Delete = 2,
  Exists = 3,
  GetData = 4,
  SetData = 5,
  GetChildren = 8,
  Sync = 9,
  GetChildren2 = 12,
  Check = 13,
  Multi = 14,
  Create2 = 15,
  CheckWatches = 17,
  RemoveWatches = 18,
  CreateContainer = 19,
  DeleteContainer = 20,
  Auth = 100,
  AddWatch = 106,
};

constexpr bool creates(OpCode code) {
  return code == OpCode::Create || code == OpCode::Create2 || code == OpCode::CreateContainer;
}

/// Past the end, all is 0 or empty.
class Jute {
 public:
  explicit Jute(std::string_view bytes) : rest_(bytes) {}

  template <class Number>
  Number number() {
    std::uint64_t result = 0;
    for (const char byte : take(sizeof(Number)))
      result = result << 8 | static_cast<unsigned char>(byte);
    return static_cast<Number>(result);
  }
  std::string_view text() { return take(std::max(number<std::int32_t>(), 0)); }
  void skipRights() {
    for (auto left = number<std::int32_t>(); left > 0 && !isAtEnd(); --left) {
      number<std::int32_t>();
      text();
      text();
    }
  }
  bool isAtEnd() const { return rest_.empty(); }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace locklab::wire
