#include "core/history/names.h"

#include <fmt/format.h>

namespace locklab {

bool isRunId(std::string_view text) {
  return text.size() == 12 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string prefixOn(Server server, std::string_view runId) {
  if (server == Server::ZooKeeper) return fmt::format("/locklab/{}/", runId);
  return fmt::format("locklab{0}{1}{0}", server == Server::MySql ? '_' : ':', runId);
}

std::string lockPrefixOf(const RunHeader& run) {
  const Server server = run.lock.server.value_or(Server::Redis);
  return run.lock.isDriven() && server == Server::Redis ? "" : prefixOn(server, run.runId);
}

std::string lockKeyOf(const RunHeader& run, LockId lock) {
  if (run.hasNamedLocks()) return '{' + run.lockNames[indexOf(lock)] + '}';
  return run.lock.rule == OwnerRule::LowestSequence ? "queue" : "lock";
}

FullNames::FullNames(const RunHeader& run) {
  for (const Server server : {Server::Redis, Server::ZooKeeper, Server::MySql})
    prefixes[static_cast<std::size_t>(server)] = locklab::prefixOn(server, run.runId);
  for (std::size_t i = 0; i < run.lockNames.size(); ++i)
    locks.push_back(lockPrefixOf(run) + lockKeyOf(run, lockAt(i)));
  lockTable.append(prefixOn(Server::MySql)).append(lockTableName);
  stock.append(prefixOn(run.scenario.store)).append(stockName);
}

std::string shortName(std::string_view name) {
  constexpr std::size_t sequenceDigits = 10;
  constexpr std::size_t digitsKept = 4;
  name = keyIn(name);
  std::string last{name.substr(name.rfind('/') + 1)};
  // A library's UUID would push the sequence out of sight.
  constexpr std::size_t longestWhole = 40;
  constexpr std::size_t headKept = 6;
  constexpr std::size_t tailKept = sequenceDigits + 5;
  if (name.contains('/') && last.size() > longestWhole)
    last.replace(headKept, last.size() - headKept - tailKept, "…");
  if (last.size() - (last.find_last_not_of("0123456789") + 1) < sequenceDigits) return last;
  const std::size_t sequence = last.size() - sequenceDigits;
  return last.erase(sequence, std::min(last.find_first_not_of('0', sequence) - sequence,
                                       sequenceDigits - digitsKept));
}

}  // namespace locklab
