#include "core/protocol/redis_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace locklab {

RedisCommand::RedisCommand(Words words) {
  std::size_t size = sizeof(Shared) + words.size_bytes();
  for (const std::string_view word : words) size += word.size();
  void* memory = pool::take(size);
  auto* view = reinterpret_cast<std::string_view*>(static_cast<Shared*>(memory) + 1);
  auto* bytes = reinterpret_cast<char*>(view + words.size());
  shared_ = new (memory) Shared{&redisVerbNamed(words.front()), {view, words.size()}, size};
  for (const std::string_view word : words) {
    std::construct_at(view++, bytes, word.size());
    bytes = std::ranges::copy(word, bytes).out;
  }
}

Words keysIn(const RedisVerbInfo& info, Words command) {
  if (command.size() < 2) return {};
  switch (info.keys) {
    case RedisVerbInfo::Keys::None: return {};
    case RedisVerbInfo::Keys::First: return command.subspan(1, 1);
    case RedisVerbInfo::Keys::FirstTwo:
      return command.subspan(1, std::min(command.size() - 1, 2UZ));
    // Values stand between them.
    case RedisVerbInfo::Keys::Pairs:
    case RedisVerbInfo::Keys::All: return command.subspan(1);
    case RedisVerbInfo::Keys::AllButLast: return command.subspan(1, command.size() - 2);
    case RedisVerbInfo::Keys::Counted: break;
  }
  if (command.size() < 3) return {};
  return command.subspan(3, std::clamp<std::int64_t>(parseInteger(command[2]).value_or(0), 0,
                                                     std::ssize(command) - 3));
}

Duration timeoutIn(Words pop) {
  double seconds = 0;
  std::from_chars(pop.back().begin(), pop.back().end(), seconds);
  if (!(seconds > 0)) return {};
  return std::chrono::round<Duration>(
      std::chrono::duration<double>{std::min(seconds, toSeconds(longestDuration))});
}

}  // namespace locklab
