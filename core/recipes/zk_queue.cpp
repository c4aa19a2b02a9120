#include "core/recipes/zk_queue.h"

#include <endian.h>

#include <algorithm>
#include <cstring>

#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr std::size_t sequenceDigits = 10;

/// Sorts as the name's sequence does, and first if it has none. Each waiter asks this of
/// every child, so it takes the digits as they stand.
std::pair<std::uint16_t, std::uint64_t> rankOf(std::string_view name) {
  if (name.size() <= sequenceDigits || name[name.size() - sequenceDigits - 1] != '-') return {};
  std::uint16_t high = 0;
  std::uint64_t low = 0;
  std::memcpy(&high, &name[name.size() - sequenceDigits], sizeof high);
  std::memcpy(&low, &name[name.size() - sizeof low], sizeof low);
  return {be16toh(high), be64toh(low)};
}

}  // namespace

std::int64_t ZkQueueRecipe::sequence() const {
  return parseInteger(std::string_view{place}.substr(place.size() - sequenceDigits)).value_or(0);
}

Task<Reply> ZkQueueRecipe::children(Where where) {
  for (;;) {
    zk.renewSession();
    Reply listed = co_await zk.children(key, {}, where);
    if (listed) co_return listed;
    if (listed.answered())
      throw SystemError(
          Error::tr("The lock's queue was deleted from ZooKeeper during the run. Run it again."));
  }
}

Task<ZkQueueRecipe::Standing> ZkQueueRecipe::listQueue(std::string_view among, Where where) {
  const Reply listed = co_await children(where);
  const auto own = rankOf(place);
  Standing standing;
  std::string_view ahead;
  auto highest = rankOf({});
  listed.as<ZkAnswer>().forEachChild([&](std::string_view child) {
    const auto rank = rankOf(child);
    standing.hasMyPlace = standing.hasMyPlace || rank == own;
    if (rank >= own || rank <= highest || !child.contains(among)) return;
    highest = rank;
    ahead = child;
  });
  if (!ahead.empty()) standing.ahead = key + "/" += ahead;
  co_return standing;
}

Task<ZkQueueRecipe::Nearest> ZkQueueRecipe::listNearest(std::size_t count, Where where) {
  const Reply listed = co_await children(where);
  const auto own = rankOf(place);
  Nearest nearest;
  std::vector<std::string_view> ahead;
  listed.as<ZkAnswer>().forEachChild([&](std::string_view child) {
    nearest.hasMyPlace = nearest.hasMyPlace || rankOf(child) == own;
    if (rankOf(child) < own && rankOf(child) > rankOf({})) ahead.push_back(child);
  });
  count = std::min(count, ahead.size());
  std::ranges::partial_sort(ahead, ahead.begin() + static_cast<std::ptrdiff_t>(count),
                            std::greater{}, rankOf);
  while (count > 0) nearest.ahead.push_back(key + "/" += ahead[--count]);
  co_return nearest;
}

Task<> ZkQueueRecipe::join(std::string stem, Where where) {
  // A create whose reply was lost may have been applied.
  while (!co_await createPlace(stem, where)) {
    if (co_await findPlace(stem, where)) co_return;
  }
}

Task<bool> ZkQueueRecipe::createPlace(std::string stem, Where where) {
  const Reply made =
      co_await zk.create(key + "/" += stem, id, {.ephemeral = expiry(), .sequential = true}, where);
  if (made) place = made.text();
  co_return static_cast<bool>(made);
}

Task<bool> ZkQueueRecipe::findPlace(std::string stem, Where where) {
  bool isFound = false;
  (co_await children(where)).as<ZkAnswer>().forEachChild([&](std::string_view child) {
    if (!child.starts_with(stem)) return;
    place = key + "/" += child;
    isFound = true;
  });
  co_return isFound;
}

}  // namespace locklab
