#include "backends/models/zookeeper_server.h"

#include <algorithm>

namespace locklab::sim {
namespace {

void addWatcher(ByText<std::vector<ClientId>>& watches, std::string_view path, ClientId client) {
  auto found = watches.find(path);
  if (found == watches.end()) found = watches.try_emplace(pool::String{path}).first;
  if (std::ranges::count(found->second, client) == 0) found->second.push_back(client);
}

std::vector<ClientId> takeWatchers(ByText<std::vector<ClientId>>& watches, std::string_view path) {
  const auto found = watches.find(path);
  return found == watches.end() ? std::vector<ClientId>{}
                                : std::move(watches.extract(found).mapped());
}

Notice firing(std::string_view path, WatchCause cause) {
  return {Notice::Type::WatchFired, cause, std::string{path}};
}

}  // namespace

void ZooKeeperServer::greet(ClientId client, const Greeting& greeting, Time now, Outbox& outbox) {
  if (greeting.session == 0) {
    sessions_[client] = {now, client};
    sessionOf_[client] = client;
    if (workerOf(client) != WorkerId::None) nextDue_ = std::min(nextDue_, now + timeout_);
    return outbox.notify(
        client, {.type = Notice::Type::SessionOpened, .session = client, .timeout = timeout_});
  }
  const auto session = sessions_.find(greeting.session);
  if (session == sessions_.end()) {
    outbox.notify(client, {Notice::Type::SessionLost});
    return outbox.hangUp(client);
  }
  hangUp(session->second.client, outbox);
  session->second.client = client;
  sessionOf_[client] = greeting.session;
  ping(client, now, outbox);
  for (const Watch& watch : greeting.watches)
    setAgain(client, watch, greeting.lastSeenZxid, outbox);
}

// What a client missed while it was away fires at once.
void ZooKeeperServer::setAgain(ClientId client, const Watch& watch, std::int64_t lastSeenZxid,
                               Outbox& outbox) {
  const ZnodeTree::Node* node = tree_.find(watch.path);
  const bool existed = watch.type != Watch::Type::Existence;
  const bool onChildren = watch.type == Watch::Type::Children;
  if (existed != (node != nullptr)) {
    outbox.notify(client, firing(watch.path, existed ? WatchCause::Deleted : WatchCause::Created));
  } else if (existed && (onChildren ? node->pzxid : node->mzxid) > lastSeenZxid) {
    outbox.notify(
        client, firing(watch.path, onChildren ? WatchCause::ChildrenChanged : WatchCause::Changed));
  } else {
    addWatcher(onChildren ? childWatches_ : dataWatches_, watch.path, client);
  }
}

void ZooKeeperServer::ping(ClientId client, Time now, Outbox& outbox) {
  hearFrom(client, now);
  outbox.notify(client, {Notice::Type::Heartbeat});
}

ClientId ZooKeeperServer::hearFrom(ClientId client, Time now) {
  const ClientId session = sessionOf_.at(client);
  sessions_.at(session).lastHeard = now;
  return session;
}

void ZooKeeperServer::serve(Caller caller, const Command& command, Time now, Outbox& outbox) {
  const ClientId session = hearFrom(caller.client, now);
  const auto* request = std::get_if<ZkRequest>(&command);
  const auto* multi = std::get_if<ZkMulti>(&command);
  Reply reply = request != nullptr ? tree_.carryOut(*request, session)
                : multi != nullptr ? tree_.carryOut(*multi, session)
                                   : Reply{};
  if (request != nullptr && request->watches && (reply || request->verb == ZkVerb::Exists))
    addWatcher(request->verb == ZkVerb::Children ? childWatches_ : dataWatches_, request->path,
               caller.client);
  if (const auto* ending = std::get_if<EndSession>(&command)) {
    const auto later = sessions_.lower_bound(clientId(ending->worker, UINT32_MAX));
    if (later != sessions_.begin() && workerOf(std::prev(later)->first) == ending->worker)
      end(std::prev(later)->first, outbox);
  }
  // A client hears of its own change before the answer.
  report(caller.client, Removal::Released, outbox);
  outbox.answer(caller, std::move(reply));
}

void ZooKeeperServer::report(ClientId author, Removal cause, Outbox& outbox) {
  if (tree_.touched().empty()) return;
  const auto fire = [&](ClientId client, std::string_view path, WatchCause why) {
    if (goneSinceSweep_ == 0 || sessionOf_.contains(client))
      outbox.notify(client, firing(path, why));
  };
  for (const auto& [path, what] : tree_.touched()) {
    std::vector<ClientId> watchers = takeWatchers(dataWatches_, path);
    if (what == WatchCause::Deleted) {
      for (const ClientId client : takeWatchers(childWatches_, path)) {
        if (std::ranges::count(watchers, client) == 0) watchers.push_back(client);
      }
    }
    for (const ClientId client : watchers) fire(client, path, what);
    if (what == WatchCause::Changed) continue;
    for (const ClientId client : takeWatchers(childWatches_, parentOf(path)))
      fire(client, parentOf(path), WatchCause::ChildrenChanged);
  }
  tree_.report(cause, [&outbox, author](const Change& change) { outbox.tell(change, author); });
}

void ZooKeeperServer::end(ClientId session, Outbox& outbox) {
  hangUp(sessions_.at(session).client, outbox);
  sessions_.erase(session);
  tree_.endSession(session);
  report(0, Removal::Expired, outbox);
}

void ZooKeeperServer::hangUp(ClientId client, Outbox& outbox) {
  if (client == 0) return;
  outbox.hangUp(client);
  disconnect(client, outbox);
}

void ZooKeeperServer::disconnect(ClientId client, Outbox& /*outbox*/) {
  if (const auto session = sessionOf_.extract(client)) sessions_.at(session.mapped()).client = 0;
  // Thousands of clients may leave at once, so their watches are swept out together.
  constexpr std::size_t watchesASweep = 16;
  if (++goneSinceSweep_ * watchesASweep < dataWatches_.size() + childWatches_.size()) return;
  goneSinceSweep_ = 0;
  for (Watchers* watches : {&dataWatches_, &childWatches_}) {
    for (auto watch = watches->begin(); watch != watches->end();) {
      std::erase_if(watch->second,
                    [this](ClientId watcher) { return !sessionOf_.contains(watcher); });
      watch = watch->second.empty() ? watches->erase(watch) : std::next(watch);
    }
  }
}

void ZooKeeperServer::advance(Time now, Outbox& outbox) {
  nextDue_ = Time::max();
  for (auto next = sessions_.lower_bound(clientId(workerAt(0), 0)); next != sessions_.end();) {
    const auto [id, session] = *next++;
    if (session.lastHeard + timeout_ <= now) {
      end(id, outbox);
    } else {
      nextDue_ = std::min(nextDue_, session.lastHeard + timeout_);
    }
  }
}

void ZooKeeperServer::restart(Time now, Outbox& /*outbox*/) {
  for (auto& [id, session] : sessions_) session = {now, 0};
  sessionOf_.clear();
  dataWatches_.clear();
  childWatches_.clear();
}

}  // namespace locklab::sim
