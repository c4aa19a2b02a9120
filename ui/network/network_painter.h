#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/network/network_layout.h"

namespace locklab::ui {

/// Paints workers and servers as boxes, and their links with latencies, cuts and messages.
class NetworkPainter {
  Q_DECLARE_TR_FUNCTIONS(NetworkPainter)

 public:
  NetworkPainter(QPainter& painter, const QRectF& box, const Scene& scene)
      : painter_(painter), scene_(scene), layout_(box, scene) {}

  void paint();

 private:
  struct Caption {
    QString text;
    bool isBad = false;
  };

  void paintLink(const QLineF& line, const QColor& colour, bool isCut);
  void paintMessages();
  /// `marked` is the worker whose badge it bears, if any.
  void paintBox(const QRectF& box, const QString& name, const Caption& caption, WorkerId marked);
  Caption captionOf(WorkerId id) const;
  void paintServer(const NetworkLayout::ServerBox& server);

  QPainter& painter_;
  const Scene& scene_;
  NetworkLayout layout_;
};

}  // namespace locklab::ui
