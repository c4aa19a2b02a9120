#include "ui/network/network_view.h"

#include <QMouseEvent>

#include "ui/network/network_painter.h"

namespace locklab::ui {

NetworkView::NetworkView(Stage& stage, Session& session)
    : SceneView(stage, "network",
                [](QPainter& painter, const QRectF& box, const Scene& scene) {
                  NetworkPainter{painter, box, scene}.paint();
                }),
      session_(session) {
  setMouseTracking(true);
}

std::vector<Fault> NetworkView::faultsAt(QPointF point) const {
  if (!session_.takesFaults()) return {};
  const NetworkLayout layout{rect(), stage().scene()};
  if (layout.isOnReplication(point) && !layout.replicaCutAt && session_.mayHit(Server::Redis))
    return {{FaultKind::CutReplica}};
  const NetworkLayout::Link* link = layout.linkAt(point);
  if (link == nullptr || session_.faultTarget()[link->worker].health == Health::Dead) return {};

  const WorkerState& worker = session_.faultTarget()[link->worker];
  const auto cut = [&](ServerSet servers) {
    return Fault{.kind = FaultKind::Partition, .worker = link->worker, .from = servers};
  };
  if (!contains(worker.cutFrom, link->server)) return {cut(ServerSet::None | link->server)};

  // Only `resume` heals, and it ends all that holds the worker up, so the rest is done again.
  std::vector<Fault> faults{{FaultKind::Resume, link->worker}};
  ServerSet others{};
  for (const NetworkLayout::ServerBox& server : layout.servers) {
    if (server.server != link->server && contains(worker.cutFrom, server.server))
      others = others | server.server;
  }
  if (others != ServerSet::None) faults.push_back(cut(others));
  if (worker.health == Health::Paused) faults.push_back({FaultKind::Pause, link->worker});
  return faults;
}

void NetworkView::mousePressEvent(QMouseEvent* event) {
  session_.inject(faultsAt(event->position()));
}

void NetworkView::mouseMoveEvent(QMouseEvent* event) {
  setCursor(faultsAt(event->position()).empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

}  // namespace locklab::ui
