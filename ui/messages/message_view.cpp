#include "ui/messages/message_view.h"

#include <QMouseEvent>

#include "ui/messages/message_painter.h"
#include "ui/style/paint.h"
#include "ui/style/theme.h"

namespace locklab::ui {

MessageView::MessageView(Stage& stage)
    : SceneView(stage, "messages", [](QPainter& painter, const QRectF& box, const Scene& scene) {
        MessagePainter{box, scene}.paint(painter);
      }) {}

void MessageView::paintKey(QPainter& painter, const QRectF& box, const Scene& scene) {
  drawIfFits(painter, box,
             MessagePainter{box, scene, castAt(scene.record, scene.at, scene.end), {}}.castNote(),
             {sans(12), theme().muted, Qt::AlignRight});
}

void MessageView::mousePressEvent(QMouseEvent* event) {
  const MessagePainter diagram{rect(), stage().scene()};
  if (const MessageRow* row = diagram.rowAt(event->position().y()))
    stage().playhead().seek(row->event.at);
}

void MessageView::wheelEvent(QWheelEvent* event) {
  constexpr int turnARow = QWheelEvent::DefaultDeltasPerStep / 2;
  unusedTurn_ += event->angleDelta().y();
  const int back = unusedTurn_ / turnARow;
  unusedTurn_ %= turnARow;
  if (back == 0) return;
  const Scene scene = stage().scene();
  const std::vector<WorkerId> cast = castAt(scene.record, scene.at, scene.end);
  const std::vector<MessageRow> rows =
      back > 0 ? messagesUntil(scene.record, cast, scene.at - 1ns, back)
               : messagesBetween(scene.record, cast, scene.at + 1ns, scene.end, -back);
  stage().playhead().seek(back > 0 ? (rows.empty() ? Time{} : rows.front().event.at)
                                   : (rows.empty() ? scene.end : rows.back().event.at));
}

}  // namespace locklab::ui
