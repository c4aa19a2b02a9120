#include "backends/sim/zookeeper_model.h"

#include <algorithm>

namespace locklab::sim {
namespace {

Object parentOf(Object object) {
  switch (object) {
    case Object::Lab: return Object::None;
    case Object::Run: return Object::Lab;
    case Object::Place: return Object::Queue;
    default: return Object::Run;
  }
}

Event firing(const Name& path, WatchCause cause) {
  return Event{.kind = Kind::WatchFired}.about(path).with(cause);
}

}  // namespace

void ZooKeeperModel::restart() {
  Model::restart();
  for (auto& [id, session] : sessions_) session.lastHeard = clock().now();
}

void ZooKeeperModel::greet(Wire& wire, const Greeting& greeting) {
  if (greeting.session == 0) {
    const std::int32_t id = ++lastSession_;
    const bool leased = holdsALease(wire.link());
    sessions_[id] = {leased ? wire.link().worker : WorkerId::None, clock().now(), &wire};
    sessionOf_[&wire] = id;
    if (leased) expireIfSilent(id);
    return wire.notify(
        {.value = toMilliseconds(timeout_), .sequence = id, .kind = Kind::SessionOpened});
  }
  const auto session = sessions_.find(greeting.session);
  if (session == sessions_.end()) {
    wire.notify({.kind = Kind::SessionLost});
    return wire.hangUp();
  }
  session->second.wire->hangUp();
  session->second.wire = &wire;
  sessionOf_[&wire] = greeting.session;
  ping(wire);
  for (const auto& [path, existed] : greeting.watches) {
    const Node* node = find(path);
    if (existed != (node != nullptr)) {
      wire.notify(firing(path, existed ? WatchCause::Deleted : WatchCause::Created));
    } else if (existed && node->changed > greeting.lastSeenZxid) {
      wire.notify(firing(path, WatchCause::Changed));
    } else {
      watch(wire, path);
    }
  }
}

void ZooKeeperModel::ping(Wire& wire) {
  hearFrom(wire);
  wire.notify({.kind = Kind::Heartbeat});
}

void ZooKeeperModel::closeSession(Wire& wire) {
  end(hearFrom(wire));
}

std::int64_t ZooKeeperModel::hearFrom(const Wire& wire) {
  const std::int64_t id = sessionOf_.at(&wire);
  sessions_.at(id).lastHeard = clock().now();
  return id;
}

void ZooKeeperModel::expireIfSilent(std::int64_t session) {
  const auto found = sessions_.find(session);
  if (found == sessions_.end()) return;
  const Time deadline = found->second.lastHeard + timeout_;
  if (deadline <= clock().now()) return end(session);
  clock().after(deadline - clock().now(), [this, session] { expireIfSilent(session); });
}

void ZooKeeperModel::end(std::int64_t session) {
  sessions_.extract(session).mapped().wire->hangUp();
  std::vector<Name> owned;
  for (const auto& [place, node] : nodes_) {
    if (node.session == session) owned.push_back(node.path);
  }
  for (const Name& path : owned) remove(path);
}

void ZooKeeperModel::forget(Wire& wire) {
  sessionOf_.erase(&wire);
  std::erase_if(watches_, [&](const auto& watch) { return watch.second == &wire; });
}

void ZooKeeperModel::serve(Wire& wire, const Request& request) {
  wire.answer(request.ticket, carryOut(wire, hearFrom(wire), request.call));
}

ZooKeeperModel::Node* ZooKeeperModel::find(const Name& name) {
  const auto found = nodes_.find(placeOf(name));
  return found != nodes_.end() && found->second.path == pathOf(name) ? &found->second : nullptr;
}

Reply ZooKeeperModel::carryOut(Wire& wire, std::int64_t session, const Call& call) {
  Reply reply{.name = call.name};
  if (call.op == Op::Ping) return reply;
  if (call.op == Op::ZkCreate) return create(call, session);
  if (call.op == Op::ZkEndSession) {
    std::int64_t latest = 0;
    for (const auto& [id, open] : sessions_) {
      if (open.owner == call.name.id.worker) latest = id;
    }
    if (latest != 0) end(latest);
    return {};
  }
  Node* node = find(call.name);
  if (call.op == Op::ZkWatchExists || (call.op == Op::ZkWatch && node != nullptr))
    watch(wire, pathOf(call.name));
  if (node == nullptr) return {Status::Missing, call.name};
  if (call.token != 0) return passFence(*node, call);

  switch (call.op) {
    case Op::ZkGet:
    case Op::ZkWatch:
      reply.value = node->session != 0 ? 1 : 0;
      reply.token = node->created;
      readContent(reply, node->content);
      break;
    case Op::ZkList: reply.enclosure = listing(); break;
    case Op::ZkSet: write(*node, contentOf(call)); break;
    case Op::ZkHandOver: write(*node, {}); [[fallthrough]];
    case Op::ZkDelete:
      if (hasChildren(call.name.object)) return {Status::Refused, call.name};
      remove(node->path);
      break;
    default: break;
  }
  return reply;
}

std::shared_ptr<const Enclosure> ZooKeeperModel::listing() {
  if (listing_) return listing_;
  std::vector<Name> places;
  places.reserve(nodes_.size());
  for (const auto& [place, child] : nodes_) {
    if (place.first == Object::Place) places.push_back(child.path);
  }
  return listing_ = std::make_shared<const Enclosure>(Enclosure{.children = std::move(places)});
}

Reply ZooKeeperModel::create(const Call& call, std::int64_t session) {
  Reply reply{.name = call.name};
  const Object parent = parentOf(call.name.object);
  if (parent != Object::None && find({parent}) == nullptr) return {Status::Missing, call.name};
  if (call.name.object == Object::Place) reply.name.sequence = nextSequence_++;
  if (find(reply.name) != nullptr) return {Status::Refused, call.name};
  if (call.name.object == Object::Queue) nextSequence_ = 0;
  reply.token = ++zxid_;
  const Name path = pathOf(reply.name);
  nodes_[placeOf(path)] = {path, contentOf(call), call.value != 0 ? session : 0, zxid_, zxid_};
  listing_.reset();
  fire(path, WatchCause::Created);
  return reply;
}

// The real port reads, then sets the version that it read. That comes to this one step.
Reply ZooKeeperModel::passFence(Node& node, const Call& call) {
  Reply reply{.name = call.name};
  readContent(reply, node.content);
  if (reply.token > call.token) {
    reply.status = Status::Fenced;
    return reply;
  }
  Call stored = call;
  if (call.op == Op::ZkGet) stored.value = reply.value;
  write(node, contentOf(stored));
  return {.name = call.name, .value = stored.value};
}

void ZooKeeperModel::write(Node& node, std::string content) {
  node.content = std::move(content);
  node.changed = ++zxid_;
  fire(node.path, WatchCause::Changed);
}

void ZooKeeperModel::remove(Name path) {
  nodes_.erase(placeOf(path));
  listing_.reset();
  ++zxid_;
  fire(path, WatchCause::Deleted);
}

bool ZooKeeperModel::hasChildren(Object parent) const {
  if (parent == Object::Place) return false;
  return std::ranges::any_of(
      nodes_, [&](const auto& node) { return parentOf(node.first.first) == parent; });
}

void ZooKeeperModel::watch(Wire& wire, const Name& node) {
  if (std::ranges::count(watches_, std::pair{node, &wire}) == 0) watches_.emplace_back(node, &wire);
}

void ZooKeeperModel::fire(const Name& path, WatchCause cause) {
  for (const auto& [watched, wire] : watches_) {
    if (watched == path) wire->notify(firing(path, cause));
  }
  std::erase_if(watches_, [&](const auto& watch) { return watch.first == path; });
}

}  // namespace locklab::sim
