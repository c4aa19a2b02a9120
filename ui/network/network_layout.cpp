#include "ui/network/network_layout.h"

#include <ranges>

#include "ui/messages/message_rows.h"

namespace locklab::ui {
namespace {

constexpr double clickReach = 7;

double distanceTo(const QLineF& line, QPointF point) {
  const QPointF along = line.p2() - line.p1();
  const double share =
      QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along);
  return QLineF{point, line.pointAt(std::clamp(share, 0.0, 1.0))}.length();
}

/// The box of one of `count` that share a column.
QRectF boxIn(const QRectF& column, std::size_t index, std::size_t count) {
  const double room = column.height() / static_cast<double>(count);
  const double height = std::min(46.0, room - 4);
  return {column.left(), column.top() + room * (static_cast<double>(index) + 0.5) - height / 2,
          column.width(), height};
}

}  // namespace

NetworkLayout::NetworkLayout(const QRectF& box, const Scene& scene) {
  for (const Event& fault : scene.timeline().faults()) {
    const auto kind = fault.as<FaultKind>();
    if (fault.at > scene.at || scene.at == 0s) break;
    if (kind == FaultKind::Failover) failoverAt = fault.at;
    if (!replicaCutAt && (kind == FaultKind::CutReplica || kind == FaultKind::Failover))
      replicaCutAt = fault.at;
  }
  const LockDesign& lock = scene.header().lock;
  for (const Server server : lock.servers()) servers.push_back({server, Role::Lock});
  const bool hasReplica = lock.isOnOneRedis();
  if (hasReplica) servers.push_back({Server::Redis, Role::Replica});
  if (lock.rule != OwnerRule::RowLock) servers.push_back({scene.scenario().store, Role::Stock});

  const double width = std::min(150.0, box.width() * 0.36);
  const QRectF left{box.left() + 1, box.top(), width, box.height()};
  const QRectF right = left.translated(box.width() - width - 2, 0);
  for (const auto& [index, server] : servers | std::views::enumerate)
    server.box = boxIn(right, index, servers.size());
  if (hasReplica)
    replication = {right.center().x(), servers[0].box.bottom(), right.center().x(),
                   servers[1].box.top()};

  const std::vector<WorkerId> cast = castAt(scene.record, scene.at, scene.end);
  for (const auto& [index, worker] : cast | std::views::enumerate) {
    const QRectF own = workers.emplace_back(worker, boxIn(left, index, cast.size())).box;
    for (const auto& [server, role, end] : servers) {
      if (role == (failoverAt ? Role::Lock : Role::Replica)) continue;
      // Each worker's link has its own place on the server's edge.
      const double share = static_cast<double>(index + 1) / static_cast<double>(cast.size() + 1);
      links.push_back(
          {worker,
           server,
           role,
           {own.right(), own.center().y(), end.left(), end.top() + share * end.height()}});
    }
  }
}

const NetworkLayout::Link* NetworkLayout::linkAt(QPointF point) const {
  const auto distance = [&](const Link& link) { return distanceTo(link.line, point); };
  const auto nearest = std::ranges::min_element(links, {}, distance);
  return nearest != links.end() && distance(*nearest) <= clickReach ? &*nearest : nullptr;
}

bool NetworkLayout::isOnReplication(QPointF point) const {
  return replication && distanceTo(*replication, point) <= clickReach;
}

}  // namespace locklab::ui
