#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/models/by_text.h"
#include "core/models/change.h"
#include "core/protocol/command.h"
#include "core/protocol/reply.h"

namespace locklab {

constexpr std::string_view parentOf(std::string_view path) {
  return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

/// ZooKeeper's tree, as plain data. The simulator serves it, and the lab keeps a copy of a real
/// server in it.
class ZnodeTree {
 public:
  struct Node {
    auto fields() const {
      return std::tie(data, stat.owner, stat.version, stat.czxid, creations, children);
    }

    std::string data;
    ZkStat stat;
    /// When its data, and its list of children, last changed.
    std::int64_t mzxid = 0;
    std::int64_t pzxid = 0;
    /// Of children, which is the next one's sequence.
    std::int32_t creations = 0;
    /// As `ZkAnswer::names`. Copied before a change if an answer or another tree shares it.
    std::shared_ptr<std::string> children{};
  };
  struct Touch {
    pool::String path;
    WatchCause cause;
  };

  Reply carryOut(const ZkRequest& request, std::int64_t session);
  Reply carryOut(const ZkMulti& multi, std::int64_t session);
  /// Removes its ephemeral nodes.
  void endSession(std::int64_t session);

  const Node* find(std::string_view path) const;
  std::int64_t zxid() const { return zxid_; }
  /// So that trees are equal which differ only in the order of their changes.
  void forgetZxids();

  /// What has happened since the last report, in order.
  std::span<const Touch> touched() const { return touched_; }
  /// Tells how each of those nodes now stands.
  void report(Removal cause, const OnChange& tell);

  auto fields() const { return std::tie(nodes_, zxid_); }

 private:
  Reply apply(const ZkRequest& request, std::int64_t session);
  Reply create(const ZkRequest& request, std::int64_t session);
  void remove(std::string_view path);
  void put(const pool::String& path, Node node);
  void erase(const pool::String& path);
  std::string& changeChildrenOf(Node& parent) const;

  ByText<Node> nodes_{{"/", Node{}}};
  /// The ephemeral nodes by their session, so that ending one need not search the tree.
  std::set<std::pair<std::int64_t, pool::String>> ephemerals_;
  std::int64_t zxid_ = 0;
  std::vector<Touch> touched_;
};

/// Says that the znode is there.
Change changeOf(std::string_view path, std::string_view data, const ZkStat& stat);

}  // namespace locklab
