#include "core/run/run_names.h"

#include "core/runtime/store.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

Task<Status> ask(Connection& server, Op op, Name name) {
  co_return (co_await server.insist({op, name})).status;
}

Task<> removeZnodes(Connection& server) {
  // A create that was still on its way can leave the queue with a new child, so look again.
  for (int attempt = 0; attempt < 3; ++attempt) {
    const Reply queue = co_await server.insist({Op::ZkList, {Object::Queue}});
    for (const Name& place : queue.children()) co_await ask(server, Op::ZkDelete, place);
    if (co_await ask(server, Op::ZkDelete, {Object::Queue}) != Status::Refused) break;
  }
  // The server refuses the last while another run is under it.
  for (const Object object :
       {Object::Lock, Object::Stock, Object::Alive, Object::Run, Object::Lab}) {
    co_await ask(server, Op::ZkDelete, {object});
  }
}

constexpr Script deleteKeys{R"lua(
  local id = string.match(KEYS[1], ':(%w+):')
  local run = 'locklab:' .. id .. ':'
  local workers = ARGV[2] ~= '0' and ARGV[2] or redis.call('HGET', 'locklab:runs', id) or 0
  for worker = 1, tonumber(workers) do redis.call('DEL', run .. 'lock:turn:' .. worker) end
  for _, name in ipairs{'stock', 'lock', 'lock:fence', 'lock:queue', 'lock:tickets', 'alive'} do
    redis.call('DEL', run .. name)
  end
  redis.call('HDEL', 'locklab:runs', id))lua"};

Name ownNameOf(const Connection& server) {
  return {server.link().use == Link::Use::Stock ? Object::Stock : Object::Lock};
}

}  // namespace

Task<> createNames(const RunHeader& run, Connection& server, bool isShared) {
  const Link link = server.link();
  if (isShared && link.server != Server::ZooKeeper)
    co_await sendHeartbeat(server, run.scenario.workerCount);
  if (link.server == Server::MySql) co_await ask(server, Op::SqlCreateTables, ownNameOf(server));
  if (link.server == Server::ZooKeeper) {
    // Another run that is ending, or `locklab clean`, can remove an empty znode between these
    // calls.
    do {
      if (co_await ask(server, Op::ZkCreate, {Object::Lab}) == Status::Missing) {
        throw SystemError(
            Error::tr("The chroot in the ZooKeeper address does not exist. Create it first."));
      }
    } while (co_await ask(server, Op::ZkCreate, {Object::Run}) == Status::Missing ||
             (isShared && co_await ask(server, Op::KeepRunAlive, {}) == Status::Missing));
    if (link.use == Link::Use::Stock) {
      co_await ask(server, Op::ZkCreate, {Object::Stock});
    } else if (run.lock.rule == OwnerRule::LowestSequence) {
      co_await ask(server, Op::ZkCreate, {Object::Queue});
    }
  }
  if (link.use == Link::Use::Stock)
    co_await server.insist(writeStock(link.server, run.scenario.stock));
}

Task<> sendHeartbeat(Connection& server, std::int32_t workers) {
  co_await server.insist({Op::KeepRunAlive, ownNameOf(server), workers});
}

Task<> removeNames(Connection& server, std::int32_t workers) {
  if (server.link().server == Server::ZooKeeper) {
    co_await removeZnodes(server);
  } else if (server.link().server == Server::MySql) {
    for (const Object table : {Object::Lock, Object::Stock})
      co_await ask(server, Op::SqlDropTables, {table});
  } else {
    co_await server.insist(
        {.op = Op::RedisScript, .name = {Object::Lock}, .value = workers, .script = &deleteKeys});
  }
}

}  // namespace locklab
