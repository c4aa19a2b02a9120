#include "backends/orders/pasts.h"

#include <ranges>

namespace locklab::orders {
namespace {

std::size_t bytesOf(const Past& past) {
  std::size_t bytes = sizeof past + 64;
  for (const Errand& errand : past.stance.errands) {
    bytes += sizeof errand + 128;
    if (const auto* redis = std::get_if<RedisCommand>(&errand.command)) {
      for (const std::string_view word : redis->words()) bytes += sizeof word + word.size();
    } else if (const auto* request = std::get_if<ZkRequest>(&errand.command)) {
      bytes += request->data.size();
    }
  }
  return bytes;
}

}  // namespace

Pasts::Pasts(const RunHeader& run) : run_(run) {
  for (std::size_t i = 0; i < beginnings_.size(); ++i) beginnings_[i].digest = mix(i + 1);
}

const Past& Pasts::after(WorkerId worker, const Past& past, const Input& input, Troupe& troupe) {
  if (const Past* known = past.next.find(input.digest)) return *known;

  // If a script fails, the member is left with no worker.
  Troupe::Member member = std::exchange(troupe.members.at(indexOf(worker)), {});
  std::vector<const Input*> untold;
  const Past* from = &past;
  for (; from != member.past && from->before != nullptr; from = from->before)
    untold.push_back(from->input);
  if (from != member.past) member.puppet = std::make_unique<Puppet>(worker, run_);
  member.puppet->beginToWatch(false);
  for (const Input* earlier : untold | std::views::reverse) member.puppet->tell(*earlier);
  member.puppet->beginToWatch(true);
  member.puppet->tell(input);

  const auto [added, isNew] = past.next.add(
      input.digest, std::make_unique<Past>(&past, &input, mix(past.digest + input.digest),
                                           past.length + 1, member.puppet->takeStance()));
  if (isNew) bytes_ += bytesOf(*added);
  troupe.members.at(indexOf(worker)) = {std::move(member.puppet), added};
  return *added;
}

}  // namespace locklab::orders
