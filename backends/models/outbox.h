#pragma once

#include <cstdint>

#include "core/models/change.h"
#include "core/protocol/reply.h"

/// The simulator's servers. Each is plain data that can be copied and hashed, and knows no clock or
/// wire: it is told the time, and hands all that it does to an Outbox.
namespace locklab::sim {

/// The wall clock at the simulator's time 0.
inline constexpr Duration epoch = 1'700'000'000s;

/// A connection or a session. Its upper half is the worker whose lock it serves, if any.
using ClientId = std::int64_t;

constexpr ClientId clientId(WorkerId worker, std::size_t serial) {
  return static_cast<ClientId>(worker) << 32 | static_cast<ClientId>(serial);
}
constexpr WorkerId workerOf(ClientId client) {
  return static_cast<WorkerId>(client >> 32);
}
constexpr std::size_t serialOf(ClientId client) {
  return static_cast<std::uint32_t>(client);
}

/// A call that awaits its answer.
struct Caller {
  auto fields() const { return std::tie(client); }

  ClientId client = 0;
  Ticket ticket{};
};

class Outbox {
 public:
  virtual ~Outbox() = default;
  virtual void answer(Caller caller, Reply&& reply) = 0;
  virtual void notify(ClientId client, Notice&& notice) = 0;
  /// The server has closed the connection, and has forgotten it.
  virtual void hangUp(ClientId client) = 0;
  /// `author` is 0 for what the server did by itself.
  virtual void tell(const Change& change, ClientId author) = 0;
};

}  // namespace locklab::sim
