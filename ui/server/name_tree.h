#pragma once

#include <set>
#include <vector>

#include "ui/model/scene.h"

namespace locklab::ui {

/// A run's root, or a znode, key, member or row under it. The root's name is empty.
struct TreePath {
  Server server{};
  std::string name;

  auto operator<=>(const TreePath&) const = default;
};

struct TreeRow {
  TreePath path() const { return {server, std::string{name}}; }

  Server server{};
  /// As in the history. It lasts as long as the run.
  std::string_view name;
  int depth = 0;
  /// Null for a root, the stock, and a key that has members.
  const Item* item = nullptr;
  std::size_t children = 0;
  bool isFolded = false;
};

/// All that the run has on its servers at the scene's moment, from top to bottom.
std::vector<TreeRow> treeAt(const Scene& scene, const std::set<TreePath>& folded = {});
/// The workers that watch it or, on Redis, have subscribed to its name.
std::vector<WorkerId> watchersOf(const TreeRow& row, const Scene& scene);

}  // namespace locklab::ui
