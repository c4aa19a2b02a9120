#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// Never reused, so a reply or timer that outlives its coroutine is simply dropped.
enum class Ticket : std::uint64_t {};

/// Lua for the lock's key, which is KEYS[1]. ARGV[1] is a request id and ARGV[2] a TTL in ms.
/// It returns nil, or what it did as {'removed' or 'held', request id, TTL}.
struct Script {
  std::string_view lua;
};

struct Call {
  Op op = Op::Ping;
  Name name{};
  /// The stock to write, a TTL in ms (0 for none), or 1 for an ephemeral znode.
  std::int32_t value = 0;
  const Script* script = nullptr;
};

struct Reply {
  Status status = Status::Ok;
  /// The call's name, with the id that was read or the sequence that was given.
  Name name{};
  /// The stock that was read, a TTL in ms (0 for none), or 1 for an ephemeral znode.
  std::int32_t value = 0;
  /// A script removed the key.
  bool removed = false;
  /// In no order.
  std::vector<Name> children{};
  /// Why it failed or was lost.
  std::string error{};

  bool ok() const { return status == Status::Ok; }
  bool answered() const { return isAnswer(status); }
};

/// Fills in the reply to a read from the bytes that the server holds.
void readContent(Reply& reply, std::string_view content);
/// The bytes that a write or create stores.
std::string contentOf(const Call& call);

class PortListener {
 public:
  virtual ~PortListener() = default;
  virtual void onReply(Ticket ticket, Reply reply) = 0;
  /// SessionOpened, Heartbeat, SessionLost or WatchFired, with no time or worker yet.
  virtual void onNotice(const Event& notice) = 0;
};

/// One connection to one server. It connects when first used and again after a drop, and never
/// calls its listener from inside one of these methods. Destroying it is a crash: the server
/// is told nothing.
class Port {
 public:
  virtual ~Port() = default;

  virtual void send(Ticket ticket, const Call& call) = 0;
  /// While frozen, nothing is read or sent, not even a ping.
  virtual void freeze(bool frozen) = 0;
  /// Once a session has expired, every call fails until this is called.
  virtual void renewSession() {}
  /// Says goodbye, so that the server need not keep the session. Nothing may be sent after it.
  virtual void close() {}
};

}  // namespace locklab
