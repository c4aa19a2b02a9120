#include "core/models/znode_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace locklab {
namespace {

Reply refusal(const char* name) {
  return {Status::Refused, ZkAnswer{name}};
}
Reply noNode() {
  return {Status::Missing, ZkAnswer{"NoNode"}};
}

}  // namespace

const ZnodeTree::Node* ZnodeTree::find(std::string_view path) const {
  const auto found = nodes_.find(path);
  return found == nodes_.end() ? nullptr : &found->second;
}

Reply ZnodeTree::carryOut(const ZkRequest& request, std::int64_t session) {
  const std::size_t before = touched_.size();
  Reply reply = apply(request, session);
  if (touched_.size() > before) ++zxid_;
  return reply;
}

Reply ZnodeTree::carryOut(const ZkMulti& multi, std::int64_t session) {
  const std::size_t before = touched_.size();
  std::vector<std::pair<std::string_view, Node>> saved;
  for (const ZkRequest& request : multi.requests) {
    for (const std::string_view path : {parentOf(request.path), std::string_view{request.path}}) {
      // A request that fails has changed nothing, so the last is never undone.
      if (&request == &multi.requests.back()) break;
      if (request.verb == ZkVerb::Set && path != request.path) continue;
      if (const Node* node = find(path)) saved.emplace_back(path, *node);
    }
    Reply reply = apply(request, session);
    if (reply) continue;
    for (auto& [path, node] : saved | std::views::reverse) put(pool::String{path}, std::move(node));
    // What it made is what its first touch of a path says.
    for (std::size_t i = before; i < touched_.size(); ++i) {
      const auto first =
          std::ranges::find(touched_ | std::views::drop(before), touched_[i].path, &Touch::path);
      if (first->cause == WatchCause::Created) erase(first->path);
    }
    touched_.resize(before);
    return reply;
  }
  ++zxid_;
  return {Status::Ok, ZkAnswer{}};
}

Reply ZnodeTree::apply(const ZkRequest& request, std::int64_t session) {
  if (request.verb == ZkVerb::Create) return create(request, session);
  const auto found = nodes_.find(std::string_view{request.path});
  if (found == nodes_.end()) return noNode();
  Node& node = found->second;
  if (request.version != ZkRequest::anyVersion && request.version != node.stat.version)
    return refusal("BadVersion");
  switch (request.verb) {
    case ZkVerb::Get: return {Status::Ok, ZkAnswer{node.data, node.stat}};
    case ZkVerb::Children:
      if (!node.children) node.children = std::make_shared<std::string>();
      return {Status::Ok, ZkAnswer{{}, {.children = node.stat.children}, node.children}};
    case ZkVerb::Delete:
      if (node.stat.children > 0) return refusal("NotEmpty");
      remove(request.path);
      return {Status::Ok, ZkAnswer{}};
    case ZkVerb::Set:
      node.data = request.data;
      ++node.stat.version;
      node.mzxid = zxid_ + 1;
      touched_.push_back({request.path, WatchCause::Changed});
      break;
    default: break;
  }
  return {Status::Ok, ZkAnswer{{}, node.stat}};
}

std::string& ZnodeTree::changeChildrenOf(Node& parent) const {
  parent.pzxid = zxid_ + 1;
  if (parent.children.use_count() != 1)
    parent.children = std::make_shared<std::string>(parent.children ? *parent.children : "");
  return *parent.children;
}

Reply ZnodeTree::create(const ZkRequest& request, std::int64_t session) {
  const auto found = nodes_.find(parentOf(request.path));
  if (found == nodes_.end()) return noNode();
  Node& parent = found->second;
  pool::String path = request.path;
  if (request.isSequential) {
    const fmt::format_int digits{parent.creations};
    path.append(10 - digits.size(), '0').append(digits.data(), digits.size());
  }
  if (nodes_.contains(path)) return refusal("NodeExists");
  if (parent.stat.owner != 0) return refusal("NoChildrenForEphemerals");
  ++parent.creations;
  ++parent.stat.children;
  changeChildrenOf(parent).append(path, path.rfind('/') + 1) += '/';
  const ZkStat stat{zxid_ + 1, request.isEphemeral ? session : 0};
  put(path, Node{request.data, stat, stat.czxid, stat.czxid});
  touched_.push_back({path, WatchCause::Created});
  return {Status::Ok, ZkAnswer{std::string{path}, stat}};
}

void ZnodeTree::remove(std::string_view path) {
  touched_.push_back({pool::String{path}, WatchCause::Deleted});
  Node& parent = nodes_.find(parentOf(path))->second;
  --parent.stat.children;
  std::string& names = changeChildrenOf(parent);
  const std::string_view name = path.substr(path.rfind('/') + 1);
  std::size_t at = 0;
  while (names.compare(at, names.find('/', at) - at, name) != 0) at = names.find('/', at) + 1;
  names.erase(at, name.size() + 1);
  erase(touched_.back().path);
}

void ZnodeTree::put(const pool::String& path, Node node) {
  Node& place = nodes_[path];
  if (place.stat.owner != 0) ephemerals_.erase({place.stat.owner, path});
  place = std::move(node);
  if (place.stat.owner != 0) ephemerals_.emplace(place.stat.owner, path);
}

void ZnodeTree::erase(const pool::String& path) {
  const auto erased = nodes_.extract(path);
  if (erased && erased.mapped().stat.owner != 0)
    ephemerals_.erase({erased.mapped().stat.owner, path});
}

void ZnodeTree::endSession(std::int64_t session) {
  for (auto owned = ephemerals_.lower_bound({session, {}});
       owned != ephemerals_.end() && owned->first == session;)
    remove(pool::String{(owned++)->second});
  ++zxid_;
}

void ZnodeTree::forgetZxids() {
  zxid_ = 0;
  for (auto& [path, node] : nodes_) node.stat.czxid = node.mzxid = node.pzxid = 0;
}

void ZnodeTree::report(Removal cause, const OnChange& tell) {
  for (const Touch& touch : touched_) {
    const Node* node = find(touch.path);
    if (touch.cause == WatchCause::Deleted) {
      tell({.key = touch.path, .form = Form::Znode, .removal = cause});
    } else if (node != nullptr) {
      tell(changeOf(touch.path, node->data, node->stat));
    }
  }
  touched_.clear();
}

Change changeOf(std::string_view path, std::string_view data, const ZkStat& stat) {
  return {.key = path,
          .form = Form::Znode,
          .content = data,
          .lease = stat.owner != 0 ? Lease::Session : Lease::None,
          .session = stat.owner,
          .version = stat.version};
}

}  // namespace locklab
