#include "core/history/lock_state.h"

#include <algorithm>
#include <ranges>

#include "core/scenario/words.h"

namespace locklab {
namespace {

void setContent(Item& item, const Event& event) {
  item.content = event.content;
  item.version = event.version;
}

void setLease(Item& item, const Event& event) {
  setContent(item, event);
  item.lease = event.as<Lease>();
  item.ttl = std::chrono::milliseconds{event.value};
  item.ttlAskedAt = event.since();
  item.ttlSetAt = event.at;
}

Item itemMadeBy(const Event& event) {
  Item item{.id = itemOf(event),
            .name = event.name,
            .lock = event.lock,
            .server = event.server,
            .form = event.form,
            .createdAt = event.at};
  setLease(item, event);
  return item;
}

auto placeIn(auto& items, std::int32_t number) {
  return std::ranges::lower_bound(items, number, {},
                                  [](const Item& item) { return item.id.number; });
}

auto* findIn(auto& items, std::int32_t number) {
  const auto place = placeIn(items, number);
  return place != items.end() && place->id.number == number ? &*place : nullptr;
}

}  // namespace

void LockState::setItem(const Event& event) {
  if (event.kind == Kind::EntryCreated) {
    if (nodeNumber(event.server) > 0) quorum = redlockMajority;
    entries.insert(placeIn(entries, event.number), itemMadeBy(event));
  } else if (Item* entry = findIn(entries, event.number)) {
    event.kind == Kind::EntryRenewed ? setLease(*entry, event) : setContent(*entry, event);
  } else if (event.kind == Kind::DataSet) {
    if (Item* item = findIn(data, event.number)) return setLease(*item, event);
    data.insert(placeIn(data, event.number), itemMadeBy(event));
  }
}

void LockState::removeItem(std::int32_t number) {
  for (std::deque<Item>* items : {&entries, &data}) {
    if (const auto place = placeIn(*items, number);
        place != items->end() && place->id.number == number) {
      items->erase(place);
      return;
    }
  }
}

void LockState::addHolder(const Holder& holder) {
  holders.push_back(holder);
  writers += holder.mode == Mode::Write ? 1 : 0;
}

void LockState::removeHolder(WorkerId worker) {
  const auto holder = std::ranges::find(holders, worker, &Holder::worker);
  if (holder == holders.end()) return;
  writers -= holder->mode == Mode::Write ? 1 : 0;
  holders.erase(holder);
}

const Item* LockState::find(std::int32_t number) const {
  const Item* entry = findIn(entries, number);
  return entry != nullptr ? entry : findIn(data, number);
}

Item* LockState::findEntry(std::int32_t number) {
  return findIn(entries, number);
}

const Item* LockState::findEntry(std::int32_t number) const {
  return findIn(entries, number);
}

const Item* LockState::ownersEntry() const {
  if (quorum == 1) return entries.empty() ? nullptr : &entries.front();
  const auto onNodes = entries | std::views::take(redlockNodes);
  for (const Item& entry : onNodes) {
    if (std::ranges::count(onNodes, entry.id.request,
                           [](const Item& other) { return other.id.request; }) >= quorum)
      return &entry;
  }
  return nullptr;
}

bool LockState::backs(RequestId take) const {
  std::int32_t missing = quorum;
  return std::ranges::any_of(
      entries, [&](const Item& entry) { return entry.id.request == take && --missing == 0; });
}

std::int32_t freePermits(const LockState& lock, const RunHeader& run) {
  std::int64_t free = run.scenario.permits - std::ssize(lock.entries);
  if (run.lock.isForeign()) free = run.scenario.permits - std::ssize(lock.holders);
  if (run.lock.rule == OwnerRule::Counter && !lock.data.empty())
    free = parseInteger((*run.texts)[lock.data.front().content]).value_or(0);
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(free, 0, run.scenario.permits));
}

}  // namespace locklab
