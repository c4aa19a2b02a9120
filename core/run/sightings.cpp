#include "core/run/sightings.h"

#include <algorithm>

namespace locklab {
namespace {

// PTTL is -1 with no TTL, and 0 in a key's last millisecond.
constexpr Script inspect{R"lua(
  local kind = redis.call('TYPE', KEYS[1]).ok
  if kind == 'none' then return nil end
  local value = kind == 'hash' and redis.call('HKEYS', KEYS[1])[1] or kind == 'string' and redis.call('GET', KEYS[1]) or '?'
  local deadline, id = string.match(value, '^(%d+):(.*)')
  local ttl = redis.call('PTTL', KEYS[1])
  return {'held', id or value, ttl < 0 and 0 or math.max(ttl, 1), tonumber(deadline) or 0})lua"};

Task<std::vector<Sighting>> lookAtKey(Connection& server) {
  const std::int32_t node = nodeNumber(server.link().server);
  const Reply reply =
      co_await server.insist({.op = Op::RedisScript, .name = {Object::Lock}, .script = &inspect});
  if (reply.enclosed().changes.empty()) co_return {};
  const Change& key = reply.enclosed().changes.front();
  co_return {{{Object::Lock, key.id, node},
              key.ttl > 0     ? Lease::Ttl
              : key.token > 0 ? Lease::Deadline
                              : Lease::None,
              1ms * key.ttl}};
}

Task<std::vector<Sighting>> lookAtOneEntry(Connection& server) {
  const bool isRow = server.link().server == Server::MySql;
  const Reply reply = co_await server.insist({isRow ? Op::SqlSelect : Op::ZkGet, {Object::Lock}});
  if (!reply.ok()) co_return {};
  co_return {{reply.name,
              reply.value == 0 ? Lease::None
              : isRow          ? Lease::Ttl
                               : Lease::Session,
              1ms * (isRow ? reply.value : 0)}};
}

Task<std::vector<Sighting>> lookAtQueue(Connection& server, const State& state) {
  const Reply queue = co_await server.insist({Op::ZkList, {Object::Queue}});

  std::vector<Sighting> sightings;
  for (const Name& place : queue.children()) {
    sightings.push_back({place});
    // A running owner is about to report its own place, which saves a read.
    const WorkerId id = place.id.worker;
    const bool aboutToReport = state.has(id) && state[id].health == Health::Running &&
                               state[id].cutFrom == ServerSet::None && state[id].openCalls > 0;
    if (state.find(place) != nullptr || aboutToReport) continue;
    const Reply node = co_await server.insist({Op::ZkGet, place});
    if (node.ok()) sightings.back().lease = node.value != 0 ? Lease::Session : Lease::None;
  }
  co_return sightings;
}

// MySQL says only that the lock is held. If no worker has reported that, it is one that cannot.
Task<std::vector<Sighting>> lookAtDatabaseLock(Connection& server, Op question,
                                               const State& state) {
  if (!(co_await server.insist({question, {Object::Lock}})).ok()) co_return {};
  if (!state.entries.empty()) co_return {{state.entries.front().name}};

  std::vector<RequestId> silent;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    const WorkerState& worker = state.workers[i];
    if (worker.maySilentlyHold())
      silent.push_back(
          {workerAt(i), worker.strandedSerial != 0 ? worker.strandedSerial : worker.serial});
  }
  if (silent.size() != 1) co_return {{.name = {Object::Lock}, .ownerIsSilent = !silent.empty()}};
  co_return {{{Object::Lock, silent.front()}, Lease::Connection}};
}

}  // namespace

Task<std::vector<Sighting>> lookAtLock(Connection& server, OwnerRule rule, const State& state) {
  if (rule == OwnerRule::LowestSequence) return lookAtQueue(server, state);
  if (rule == OwnerRule::RowLock) return lookAtDatabaseLock(server, Op::SqlIsRowLocked, state);
  if (rule == OwnerRule::NamedLock) return lookAtDatabaseLock(server, Op::SqlIsNameLocked, state);
  return productOf(server.link().server) == Server::Redis ? lookAtKey(server)
                                                          : lookAtOneEntry(server);
}

}  // namespace locklab
