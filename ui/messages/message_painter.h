#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/messages/message_rows.h"
#include "ui/model/scene.h"

namespace locklab::ui {

/// Paints a sequence diagram. Rows are spaced by event, since the milliseconds that matter would
/// fall in one pixel.
class MessagePainter {
  Q_DECLARE_TR_FUNCTIONS(MessagePainter)

 public:
  static constexpr double headHeight = 28;
  static constexpr double rowHeight = 21;

  /// With the last rows up to the scene's moment, as many as fit.
  MessagePainter(const QRectF& box, const Scene& scene);
  MessagePainter(const QRectF& box, const Scene& scene, std::vector<WorkerId> cast,
                 std::vector<MessageRow> rows);

  void paint(QPainter& painter) const;
  /// Null if there is no row at that height.
  const MessageRow* rowAt(double y) const;
  /// Which workers are shown, unless all are.
  QString castNote() const;

 private:
  void layOut();
  double xOf(WorkerId worker) const;
  double xOfServerIn(const Event& event) const;
  double xOfColumn(std::size_t column) const;
  double yOf(std::size_t row) const;
  void paintHeads(QPainter& painter) const;
  void paintLifeline(QPainter& painter, WorkerId worker) const;
  void paintArrow(QPainter& painter, const MessageRow& row, double y) const;
  void paintNote(QPainter& painter, const MessageRow& row, double y) const;
  /// A box for a text of this width, as near to `x` as the diagram lets it be.
  QRectF boxAround(double x, double y, double width, double height) const;

  QRectF box_;
  Scene scene_;
  std::vector<WorkerId> cast_;
  std::vector<MessageRow> rows_;
  /// The lock's servers and the stock stand between the two halves of the cast.
  std::vector<Server> servers_;
  bool hasStock_ = false;
  std::size_t firstServer_ = 0;
  double timesWidth_ = 0;
};

}  // namespace locklab::ui
