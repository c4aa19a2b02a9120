#pragma once

#include <QLineF>
#include <QRectF>

#include "ui/model/scene.h"

namespace locklab::ui {

/// Where the boxes and links of a run's network go: workers on the left, servers on the right.
struct NetworkLayout {
  enum class Role : std::uint8_t { Lock, Replica, Stock };
  struct WorkerBox {
    WorkerId worker;
    QRectF box;
  };
  struct ServerBox {
    Server server;
    Role role;
    QRectF box;
  };
  struct Link {
    WorkerId worker;
    Server server;
    Role role;
    /// From the worker.
    QLineF line;
  };

  NetworkLayout(const QRectF& box, const Scene& scene);

  /// Null if no link passes near the point.
  const Link* linkAt(QPointF point) const;
  bool isOnReplication(QPointF point) const;

  std::vector<WorkerBox> workers;
  std::vector<ServerBox> servers;
  std::vector<Link> links;
  /// From the primary to its replica, if there is one.
  std::optional<QLineF> replication;
  /// When these faults hit, if they have by the scene's moment.
  std::optional<Time> replicaCutAt;
  std::optional<Time> failoverAt;
};

}  // namespace locklab::ui
