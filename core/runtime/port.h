#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// How long after its last heartbeat a run still counts as alive.
inline constexpr Duration heartbeatGrace = 10s;

/// Never reused, so a reply or timer that outlives its coroutine is simply dropped.
enum class Ticket : std::uint64_t {};

/// Lua for the key that the call names, which is KEYS[1]; other keys add a suffix to that name.
/// ARGV[1] is a request id, ARGV[2] the call's value and ARGV[3] its token. A script for the lock
/// returns nil, or four items for each Change.
struct Script {
  std::string_view lua;
};

/// Something that a script did or found.
struct Change {
  enum class Type : std::uint8_t { Created, Renewed, Removed, Held, Queued };
  static constexpr std::array<std::string_view, 5> names{"created", "renewed", "removed", "held",
                                                         "queued"};

  Type type{};
  RequestId id;
  /// In ms; 0 for none.
  std::int32_t ttl = 0;
  std::int64_t token = 0;
};

struct Call {
  Op op = Op::Ping;
  Name name{};
  /// The stock to write, a TTL or timeout in ms (0 for none), or 1 for an ephemeral znode.
  std::int32_t value = 0;
  /// A fencing token (0 for none), or the version that a stock must still have.
  std::int64_t token = 0;
  /// Goes into the lock's value, before the request id. 0 is never.
  std::optional<std::int64_t> deadline{};
  const Script* script = nullptr;
};

/// What few replies carry. It is kept apart so that the others are cheap to pass on.
struct Enclosure {
  static const Enclosure empty;

  std::vector<Change> changes{};
  /// In order of sequence.
  std::vector<Name> children{};
  /// Of ListRuns.
  std::vector<std::string> runs{};
  /// Why the call failed or was lost.
  std::string error{};
  /// In place of the error, where the lab knows what lies behind it.
  std::string advice{};
  /// It failed for want of a login or a permission.
  bool denied = false;
};

struct Reply {
  Status status = Status::Ok;
  /// The call's name, with the id that was read or the sequence that was given.
  Name name{};
  /// The stock that was read, a TTL in ms (0 for none), or 1 for an ephemeral znode.
  std::int32_t value = 0;
  /// The token that came with a grant, or the stock's version.
  std::int64_t token = 0;
  /// From the lock's value, if it holds one.
  std::optional<std::int64_t> deadline{};
  /// Who handed the lock over.
  RequestId from{};
  /// Thousands of simulated waiters may share one list of children.
  std::shared_ptr<const Enclosure> enclosure{};

  const Enclosure& enclosed() const { return enclosure ? *enclosure : Enclosure::empty; }
  void enclose(Enclosure more) { enclosure = std::make_shared<const Enclosure>(std::move(more)); }
  std::span<const Name> children() const { return enclosed().children; }
  bool ok() const { return status == Status::Ok; }
  bool answered() const { return isAnswer(status); }
};

/// A zxid's upper half counts the elections, of which a standalone ZooKeeper has had none.
constexpr bool isFromAnEnsemble(std::int64_t zxid) {
  return zxid >> 32 != 0;
}

Reply failure(Status status, std::string why, bool denied = false);

/// Fills in the reply to a read from the bytes that the server holds.
void readContent(Reply& reply, std::string_view content);
/// The bytes that a write or create stores.
std::string contentOf(const Call& call);

class PortListener {
 public:
  virtual ~PortListener() = default;
  virtual void onReply(Ticket ticket, Reply&& reply) = 0;
  /// SessionOpened, Heartbeat, SessionLost (of a subscription too) or WatchFired, with no time or
  /// worker yet.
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
  /// Cuts the connection with no goodbye. What the listener hears of open calls is then stale.
  virtual void drop() {}
  /// Once a ZooKeeper session has expired or a MySQL connection dropped, every call fails until
  /// this is called.
  virtual void renewSession() {}
  /// Says goodbye, so that the server need not keep the session. Nothing may be sent after it.
  virtual void close() {}
};

}  // namespace locklab
