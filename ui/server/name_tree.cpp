#include "ui/server/name_tree.h"

#include <map>
#include <ranges>

#include "core/history/names.h"

namespace locklab::ui {
namespace {

/// One server's part of the tree.
class Branch {
 public:
  explicit Branch(Server server) : server_(server) {}

  void add(std::string_view name, const Item* item) {
    if (name.empty()) return;
    const std::size_t slash =
        server_ == Server::ZooKeeper ? name.rfind('/') : std::string_view::npos;
    const std::string_view parent =
        keyIn(name) != name ? keyIn(name)
                            : name.substr(0, slash == std::string_view::npos ? 0 : slash);
    const auto [siblings, isFirst] = children_.try_emplace(parent);
    // A parent may come before or after its children, and a Redis key is only seen in its members.
    if (const auto known = children_.contains(name)
                               ? std::ranges::find(siblings->second, name, &Node::name)
                               : siblings->second.end();
        known != siblings->second.end()) {
      known->item = item != nullptr ? item : known->item;
      return;
    }
    siblings->second.push_back({name, item});
    if (isFirst) add(parent, nullptr);
  }

  void list(TreeRow row, const std::set<TreePath>& folded, std::vector<TreeRow>& rows) const {
    const auto below = children_.find(row.name);
    row.server = server_;
    row.children = below == children_.end() ? 0 : below->second.size();
    row.isFolded = row.children > 0 && folded.contains(row.path());
    rows.push_back(row);
    if (row.children == 0 || row.isFolded) return;
    for (const auto& [name, item] : below->second)
      list({.name = name, .depth = row.depth + 1, .item = item}, folded, rows);
  }

 private:
  struct Node {
    std::string_view name;
    const Item* item;
  };

  Server server_;
  std::map<std::string_view, std::vector<Node>> children_;
};

}  // namespace

std::vector<TreeRow> treeAt(const Scene& scene, const std::set<TreePath>& folded) {
  std::vector<Server> servers = scene.header().lock.servers();
  if (!std::ranges::contains(servers, scene.scenario().store))
    servers.push_back(scene.scenario().store);
  std::vector<TreeRow> rows;
  for (const Server server : servers) {
    Branch branch{server};
    if (server == scene.scenario().store) branch.add(stockName, nullptr);
    // The lock's own key comes first, and a queue's znode before its places.
    const bool isQueue = scene.header().lock.rule == OwnerRule::LowestSequence;
    for (const LockState& lock : scene.state.locks) {
      for (const auto* items :
           {isQueue ? &lock.data : &lock.entries, isQueue ? &lock.entries : &lock.data}) {
        for (const Item& item : *items) {
          if (item.server == server) branch.add(scene.record.texts()[item.name], &item);
        }
      }
    }
    branch.list({}, folded, rows);
  }
  return rows;
}

std::vector<WorkerId> watchersOf(const TreeRow& row, const Scene& scene) {
  std::vector<WorkerId> watchers;
  for (const auto& [index, worker] : scene.state.workers | std::views::enumerate) {
    if (worker.watched && !worker.isQueued() && !row.name.empty() &&
        scene.record.texts()[worker.watched->name] == row.name)
      watchers.push_back(workerAt(index));
  }
  return watchers;
}

}  // namespace locklab::ui
