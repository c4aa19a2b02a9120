#include "backends/orders/pasts.h"

#include <ranges>

namespace locklab::orders {
namespace {

std::size_t bytesOf(const Past& past) {
  std::size_t bytes = sizeof past + 64;
  for (const Errand& errand : past.stance.errands) {
    bytes += sizeof errand + 128;
    if (const auto* redis = std::get_if<RedisCommand>(&errand.command)) {
      for (const std::string_view word : redis->words()) bytes += 16 + word.size();
    } else if (const auto* request = std::get_if<ZkRequest>(&errand.command)) {
      bytes += request->data.size();
    }
  }
  return bytes;
}

/// Whether the step to this past has changed nothing that is the worker's own, its clock included.
bool onlyLooked(const Past& past) {
  const Input& input = *past.input;
  if (input.type == Input::Type::Notice) return true;
  if (input.type == Input::Type::Signal)
    return input.signal.type == Signal::Type::Proceed ||
           input.signal.type == Signal::Type::LoseRequest;
  const std::vector<Errand>& sent = past.before->stance.errands;
  return input.use == Link::Use::Lock && !sent.empty() &&
         (!input.reply || purposeOf(sent.back().command) == Purpose::Look);
}

/// Our ZooKeeper recipes count no tries, and keep only their own znode from one round to the next.
/// So one that is back at the head of its loop is as it was, unless it may have unread news.
const Past* earlierRoundOf(const Past& past) {
  const Stance& now = past.stance;
  if (!now.step || now.step == Step::Watch || now.isOfTheJob() || now.pollsMade > 0) return nullptr;
  for (const Past* step = &past; step->before != nullptr; step = step->before) {
    const Input& input = *step->input;
    if (input.type == Input::Type::Notice &&
        (input.notice.type != Notice::Type::WatchFired || !step->before->stance.isAsleep))
      return nullptr;
  }
  const Past* earliest = nullptr;
  for (const Past* step = &past; step->before != nullptr && onlyLooked(*step);
       step = step->before) {
    const Stance& then = step->before->stance;
    if (then.holds != now.holds) break;
    if (then.step == now.step && then.line == now.line) earliest = step->before;
  }
  // With a loss that is armed, it is not as it was.
  return past.input->signal.type == Signal::Type::LoseRequest ? nullptr : earliest;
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

  auto made = std::make_unique<Past>(&past, &input, mix(past.digest + input.digest),
                                     past.length + 1, member.puppet->takeStance());
  if (run_.lock.server == Server::ZooKeeper && !run_.lock.isScripted())
    made->sameAs = earlierRoundOf(*made);
  const auto [added, isNew] = past.next.add(input.digest, std::move(made));
  if (isNew) bytes_ += bytesOf(*added);
  troupe.members.at(indexOf(worker)) = {std::move(member.puppet), added};
  return *added;
}

}  // namespace locklab::orders
