#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/protocol/command.h"
#include "core/protocol/reply.h"
#include "core/scenario/address.h"

/// A library's traffic, as the calls, replies and notices that recipes give.
namespace locklab::wire {

/// A longer message is not decoded, and nor is the rest of its connection.
inline constexpr std::size_t longestMessage = 4 << 20;

struct FromClient {
  /// Of its bytes; 0 if they have not all come.
  std::size_t size = 0;
  /// Nothing for a ping, for what sets a connection up, and for what is not understood.
  std::optional<Command> call{};
};

struct FromServer {
  std::size_t size = 0;
  /// The call that `reply` answers, if any.
  std::optional<Ticket> ticket{};
  Reply reply{};
  /// A session's password is its `message`.
  std::optional<Notice> notice{};
  /// What the client is to get instead, where the message answers what the lab has added.
  std::optional<std::string> replacement{};
  /// The lab's own answers can no longer be told from the client's, so the connection must end.
  bool isOutOfStep = false;
};

/// Follows both directions of one connection, and logs it in. Any bytes are safe to give it.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual FromClient readRequest(std::string_view bytes) = 0;
  /// Appends the request that was last read, with what the lab adds to it. `ticket` is 0 for a
  /// call whose reply is of no interest.
  virtual void forward(std::string_view request, Ticket ticket, std::string& toServer) = 0;
  virtual FromServer readReply(std::string_view bytes) = 0;
  /// How many requests have had no reply yet.
  virtual std::size_t unanswered() const = 0;
};

/// Each write is signed as `worker`'s; see `authorChannel`.
std::unique_ptr<Decoder> decodeRedis(const Address& server, WorkerId worker);
std::unique_ptr<Decoder> decodeZooKeeper(const Address& server);

}  // namespace locklab::wire
