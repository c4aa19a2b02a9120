#include "core/run/run_names.h"

#include "core/history/names.h"
#include "core/runtime/sql.h"
#include "core/runtime/stock_commands.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// On Redis the runs are the fields of this hash, and on ZooKeeper the children of this znode. On
// MySQL the names of their tables register them.
constexpr std::string_view runsKey = "locklab:runs";
constexpr std::string_view runsZnode = "/locklab";

constexpr auto keepAlive = R"lua(--keepAlive
  redis.call('SET', KEYS[1], '', 'PX', ARGV[1])
  return redis.call('HSET', KEYS[2], ARGV[2], 1))lua";

constexpr auto deleteKeys = R"lua(--deleteKeys
  for _, key in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if key:sub(1, #ARGV[2]) == ARGV[2] then redis.call('DEL', key) end
  end
  redis.call('DEL', KEYS[1])
  return redis.call('HDEL', KEYS[2], ARGV[1]))lua";

Task<Status> askZooKeeper(Connection& server, ZkVerb verb, std::string_view path,
                          bool isEphemeral = false) {
  co_return (co_await server.retryUntilAnswered(
                 ZkRequest{.verb = verb, .path{path}, .isEphemeral = isEphemeral}))
      .status;
}

std::string rootOf(std::string_view runId) {
  return std::string{runsZnode} + "/" += runId;
}

Task<> createZnodes(const RunHeader& run, Connection& server, bool isShared) {
  const FullNames names{run};
  const std::string root = rootOf(run.runId);
  const std::string alive = root + "/" += aliveName;
  // Another run that is ending, or `locklab clean`, can remove an empty znode between these calls.
  do {
    if (co_await askZooKeeper(server, ZkVerb::Create, runsZnode) == Status::Missing)
      throw SystemError(
          Error::tr("The chroot in the ZooKeeper address does not exist. Create it first."));
  } while (
      co_await askZooKeeper(server, ZkVerb::Create, root) == Status::Missing ||
      (isShared && co_await askZooKeeper(server, ZkVerb::Create, alive, true) == Status::Missing));
  if (server.link().use == Link::Use::Stock) {
    co_await askZooKeeper(server, ZkVerb::Create, names.stock);
  } else if (run.lock.rule == OwnerRule::LowestSequence) {
    for (const std::string& queue : names.locks)
      co_await askZooKeeper(server, ZkVerb::Create, queue);
  }
}

Task<std::vector<std::string>> childrenOf(Connection& server, std::string_view path) {
  std::vector<std::string> children;
  const Reply listed =
      co_await server.retryUntilAnswered(ZkRequest{ZkVerb::Children, pool::String{path}});
  listed.as<ZkAnswer>().forEachChild([&](std::string_view child) { children.emplace_back(child); });
  co_return children;
}

Task<> removeZnodes(Connection& server, std::string path) {
  // A create that was still on its way can leave a new child, so look again.
  for (int attempt = 0;
       attempt < 4 && co_await askZooKeeper(server, ZkVerb::Delete, path) == Status::Refused;
       ++attempt) {
    // GCC 16 crashes on a co_await in the range of a loop.
    const std::vector<std::string> children = co_await childrenOf(server, path);
    for (const std::string& child : children) co_await removeZnodes(server, path + "/" += child);
  }
}

std::string_view ownNameOf(const Connection& server) {
  return server.link().use == Link::Use::Stock ? stockName : "lock";
}

}  // namespace

Task<> createNames(const RunHeader& run, Connection& server, bool isShared) {
  const Link link = server.link();
  const FullNames names{run};
  if (isShared && link.server != Server::ZooKeeper) co_await sendHeartbeat(run.runId, server);
  if (link.server == Server::ZooKeeper) co_await createZnodes(run, server, isShared);
  if (link.server == Server::MySql) {
    co_await server.retryUntilAnswered(
        link.use == Link::Use::Stock
            ? statement("CREATE TABLE IF NOT EXISTS {} (id INT PRIMARY KEY, qty INT NOT NULL, "
                        "version BIGINT NOT NULL, fence BIGINT NOT NULL) ENGINE = InnoDB IGNORE "
                        "SELECT 1 id, 0 qty, 0 version, 0 fence",
                        names.stock)
            : statement("CREATE TABLE IF NOT EXISTS {} (id INT PRIMARY KEY, owner VARCHAR(32) NOT "
                        "NULL, expires DATETIME(6)) ENGINE = InnoDB",
                        names.lockTable));
  }
  if (link.use == Link::Use::Stock)
    co_await server.retryUntilAnswered(stockWriting(link.server, names.stock, run.scenario.stock));
}

// On MySQL it is a lock that dies with the connection, and on ZooKeeper an ephemeral znode.
Task<> sendHeartbeat(std::string runId, Connection& server) {
  const Server product = productOf(server.link().server);
  const std::string alive = prefixOn(product, runId) += aliveName;
  if (product == Server::ZooKeeper) {
    co_await askZooKeeper(server, ZkVerb::Create, alive, true);
  } else if (product == Server::MySql) {
    co_await server.retryUntilAnswered(statement(
        "DO IF(IS_FREE_LOCK('{0}_{1}'), GET_LOCK('{0}_{1}', 0), 1)", alive, ownNameOf(server)));
  } else {
    co_await server.retryUntilAnswered(
        RedisCommand{"EVAL", keepAlive, 2, alive, runsKey, heartbeatGrace, runId});
  }
}

Task<bool> isRunAlive(std::string runId, Connection& server) {
  const Server product = productOf(server.link().server);
  const std::string alive = prefixOn(product, runId) += aliveName;
  if (product == Server::ZooKeeper)
    co_return co_await askZooKeeper(server, ZkVerb::Get, alive) == Status::Ok;
  const Command question =
      product == Server::MySql
          ? Command{statement("SELECT NOT (IS_FREE_LOCK('{0}_stock') AND IS_FREE_LOCK('{0}_lock'))",
                              alive)}
          : RedisCommand{"EXISTS", alive};
  co_return (co_await server.retryUntilAnswered(question)).number() == 1;
}

Task<std::vector<std::string>> listRuns(Connection& server) {
  if (server.link().server == Server::ZooKeeper) co_return co_await childrenOf(server, runsZnode);
  if (server.link().server == Server::MySql) {
    co_return (co_await server.retryUntilAnswered(
                   SqlStatement{"SELECT DISTINCT SUBSTRING(table_name, 9, 12) FROM "
                                "information_schema.tables WHERE table_schema = DATABASE() AND "
                                "table_name RLIKE '^locklab_[0-9a-f]{12}_(lock|stock)$'"}))
        .as<SqlAnswer>()
        .cells;
  }
  std::vector<std::string> runs;
  const Reply fields = co_await server.retryUntilAnswered(RedisCommand{"HKEYS", runsKey});
  for (const RedisAnswer& field : fields.as<RedisAnswer>().items) runs.push_back(field.text);
  co_return runs;
}

Task<> removeNames(std::string runId, Connection& server) {
  const Server product = productOf(server.link().server);
  const std::string prefix = prefixOn(product, runId);
  if (product == Server::ZooKeeper) {
    co_await removeZnodes(server, rootOf(runId));
    // The server refuses this while another run is under it.
    co_await askZooKeeper(server, ZkVerb::Delete, runsZnode);
  } else if (product == Server::MySql) {
    for (const char* table : {"lock", "stock"})
      co_await server.retryUntilAnswered(statement("DROP TABLE IF EXISTS {}{}", prefix, table));
  } else {
    co_await server.retryUntilAnswered(RedisCommand{
        "EVAL", deleteKeys, 2, prefix + std::string{keyListName}, runsKey, runId, prefix});
  }
}

}  // namespace locklab
