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
  for (const Object object : {Object::Lock, Object::Stock, Object::Run, Object::Lab}) {
    co_await ask(server, Op::ZkDelete, {object});
  }
}

constexpr Script deleteKeys{R"lua(
  redis.call('DEL', KEYS[1], KEYS[1] .. ':fence', KEYS[1] .. ':queue', KEYS[1] .. ':tickets')
  for worker = 1, tonumber(ARGV[2]) do redis.call('DEL', KEYS[1] .. ':turn:' .. worker) end)lua"};

}  // namespace

Task<> createNames(const RunHeader& run, Connection& server) {
  const Link link = server.link();
  if (link.server == Server::MySql)
    co_await ask(server, Op::SqlCreateTables,
                 {link.use == Link::Use::Stock ? Object::Stock : Object::Lock});
  if (link.server == Server::ZooKeeper) {
    // Another run that is ending can remove the top znode between these two calls.
    do {
      if (co_await ask(server, Op::ZkCreate, {Object::Lab}) == Status::Missing) {
        throw SystemError(
            Error::tr("The chroot in the ZooKeeper address does not exist. Create it first."));
      }
    } while (co_await ask(server, Op::ZkCreate, {Object::Run}) == Status::Missing);

    if (link.use == Link::Use::Stock) {
      co_await ask(server, Op::ZkCreate, {Object::Stock});
    } else if (run.lock.rule == OwnerRule::LowestSequence) {
      co_await ask(server, Op::ZkCreate, {Object::Queue});
    }
  }
  if (link.use == Link::Use::Stock)
    co_await server.insist(writeStock(link.server, run.scenario.stock));
}

Task<> removeNames(const RunHeader& run, Connection& server) {
  const Name own{server.link().use == Link::Use::Stock ? Object::Stock : Object::Lock};
  switch (server.link().server) {
    case Server::ZooKeeper: co_await removeZnodes(server); break;
    case Server::MySql: co_await ask(server, Op::SqlDropTables, own); break;
    default:
      co_await server.insist({.op = Op::RedisScript,
                              .name = own,
                              .value = run.scenario.workerCount,
                              .script = &deleteKeys});
  }
}

}  // namespace locklab
