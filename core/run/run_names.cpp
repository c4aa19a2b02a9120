#include "core/run/run_names.h"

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
    for (const Name& place : queue.children) co_await ask(server, Op::ZkDelete, place);
    if (co_await ask(server, Op::ZkDelete, {Object::Queue}) != Status::Refused) break;
  }
  // The server refuses the last while another run is under it.
  for (const Object object : {Object::Lock, Object::Stock, Object::Run, Object::Lab}) {
    co_await ask(server, Op::ZkDelete, {object});
  }
}

}  // namespace

Task<> createNames(const RunHeader& run, Connection& server) {
  if (server.server() == Server::ZooKeeper) {
    // Another run that is ending can remove the top znode between these two calls.
    do {
      if (co_await ask(server, Op::ZkCreate, {Object::Lab}) == Status::Missing) {
        throw SystemError("The chroot in the ZooKeeper address does not exist. Create it first.");
      }
    } while (co_await ask(server, Op::ZkCreate, {Object::Run}) == Status::Missing);

    if (run.lock.rule == OwnerRule::LowestSequence)
      co_await ask(server, Op::ZkCreate, {Object::Queue});
    if (run.scenario.store == Server::ZooKeeper)
      co_await ask(server, Op::ZkCreate, {Object::Stock});
  }
  if (run.scenario.store == server.server()) {
    co_await server.insist(writeStock(server.server(), run.scenario.stock));
  }
}

Task<> removeNames(Connection& server) {
  if (server.server() == Server::ZooKeeper) {
    co_await removeZnodes(server);
  } else {
    co_await ask(server, Op::RedisDelete, {Object::Lock});
    co_await ask(server, Op::RedisDelete, {Object::Stock});
  }
}

}  // namespace locklab
