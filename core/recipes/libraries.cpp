#include "core/recipes/catalogue.h"

namespace locklab {

std::span<const RecipeInfo> libraries() {
  enum Ability : std::uint8_t { Renews = 1, SharesReads = 2, HasPermits = 4, Fences = 8 };
  const auto library = [](std::string_view name, Server server, int abilities, const char* title,
                          const char* summary, std::string_view install = {}) {
    RecipeInfo info = anyDriver();
    info.name = name;
    info.title = {title};
    info.summary = {summary};
    info.lock.server = server;
    info.lock.renews = (abilities & Renews) != 0;
    info.lock.sharesReads = (abilities & SharesReads) != 0;
    info.traits = ((abilities & HasPermits) != 0 ? RecipeInfo::HasPermits : 0) |
                  ((abilities & Fences) != 0 ? RecipeInfo::Fences : 0);
    info.install = install;
    return info;
  };
  using enum Server;
  // clang-format off
  static const std::vector<RecipeInfo> all{
      library("lib-redis-py", Redis, 0, QT_TRANSLATE_NOOP("core", "Library: redis-py"),
              QT_TRANSLATE_NOOP("core", "The Lock of Python's Redis client, which polls SET NX PX. Live only."),
              "sudo apt install python3-redis"),
      library("lib-node-redlock", Redis, 0, QT_TRANSLATE_NOOP("core", "Library: node-redlock"),
              QT_TRANSLATE_NOOP("core", "Redlock for Node.js on one Redis, which rejects a grant that comes too late. Live only."),
              "npm install --prefix DIR redlock ioredis, and set NODE_PATH=DIR/node_modules"),
      library("lib-redis-semaphore", Redis, Renews | HasPermits, QT_TRANSLATE_NOOP("core", "Library: redis-semaphore"),
              QT_TRANSLATE_NOOP("core", "A mutex and a semaphore for Node.js, which poll and renew their lease. Live only."),
              "npm install --prefix DIR redis-semaphore ioredis, and set NODE_PATH=DIR/node_modules"),
      library("lib-redisson", Redis, Renews | SharesReads | HasPermits, QT_TRANSLATE_NOOP("core", "Library: Redisson"),
              QT_TRANSLATE_NOOP("core", "Java's re-entrant locks on Redis, with a watchdog and waiters that subscribe. Live only."),
              "sudo apt install default-jdk-headless, and put the jars of Redisson and its dependencies on CLASSPATH"),
      library("lib-curator", ZooKeeper, SharesReads | HasPermits, QT_TRANSLATE_NOOP("core", "Library: Curator"),
              QT_TRANSLATE_NOOP("core", "Apache Curator's re-entrant locks and its semaphore, in Java. Live only."),
              "sudo apt install libcurator-recipes-java default-jdk-headless"),
      library("lib-kazoo", ZooKeeper, SharesReads | HasPermits, QT_TRANSLATE_NOOP("core", "Library: kazoo"),
              QT_TRANSLATE_NOOP("core", "The locks and the semaphore of Python's ZooKeeper client. Live only."),
              "sudo apt install python3-kazoo"),
      library("redis-driver", Redis, SharesReads | HasPermits | Fences, QT_TRANSLATE_NOOP("core", "Your library, on Redis"),
              QT_TRANSLATE_NOOP("core", "Any Redis lock library, in a driver of your own. Live only.")),
      library("zk-driver", ZooKeeper, SharesReads | HasPermits | Fences, QT_TRANSLATE_NOOP("core", "Your library, on ZooKeeper"),
              QT_TRANSLATE_NOOP("core", "Any ZooKeeper lock library, in a driver of your own. Live only.")),
  };
  // clang-format on
  return all;
}

}  // namespace locklab
