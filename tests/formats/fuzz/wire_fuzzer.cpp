#include <cstdlib>
#include <ranges>

#include "tests/formats/fuzz/conversation.h"

using namespace locklab;

// The first byte chooses the protocol and how the bytes are cut up. After it the client and the
// server take turns, with 0xfe between them.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  test::Conversation conversation{data[0] % 2 == 0 ? Server::Redis : Server::ZooKeeper};
  const std::size_t step = 1 + data[0] / 2;
  std::size_t sent = 0;
  const std::string_view bytes{reinterpret_cast<const char*>(data + 1), size - 1};
  for (const auto [turn, part] : bytes | std::views::split('\xfe') | std::views::enumerate) {
    if (turn % 2 == 0) sent += part.size();
    turn % 2 == 0 ? conversation.send(std::string_view{part}, step)
                  : conversation.answer(std::string_view{part}, step);
  }
  // Nothing that the client sent is ever dropped.
  if (conversation.toServer.size() + conversation.fromClient.size() < sent) std::abort();
  return 0;
}
