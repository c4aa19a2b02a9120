// How a lane shows that its worker is paused, cut off or dead.

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {

void LanePainter::paintTrouble(WorkerId id) {
  if (scene_.timeline().lane(id).trouble.isAlwaysZero()) return;
  for (const Bar& bar : barsOf(id, scene_.timeline().lane(id).trouble)) {
    const auto trouble = static_cast<Trouble>(bar.value);
    trouble == Trouble::Dead     ? paintDeath(bar)
    : trouble == Trouble::Paused ? paintPause(bar)
                                 : paintCutOff(bar);
  }
}

const RemovedEntry* LanePainter::leaseLostIn(const Bar& bar) const {
  const std::vector<RemovedEntry>& lost = scene_.timeline().lane(bar.worker).lostLeases;
  const auto found = std::ranges::lower_bound(lost, bar.begin, {}, &RemovedEntry::at);
  return found != lost.end() && found->at <= bar.end ? &*found : nullptr;
}

QString LanePainter::describe(const RemovedEntry& lost) {
  const bool expired = lost.cause == Removal::Expired || lost.cause == Removal::ExpiredByFault;
  const QString text = !expired                             ? tr("lock removed at %1 s")
                       : lost.entry.lease == Lease::Session ? tr("session expired at %1 s")
                                                            : tr("lock expired at %1 s");
  return text.arg(toSeconds(lost.at), 0, 'f', 1);
}

void LanePainter::paintPause(const Bar& pause) {
  QRectF box = boxOf(pause, std::min(16.0, layout_.barHeight()));
  // A pause inside a hold leaves the ends of the hold to its read and its write.
  for (const auto& [hold, free] : betweenLabels_) {
    if (hold.worker != pause.worker || pause.begin < hold.begin || pause.begin > hold.end) continue;
    const double width = std::min(box.width(), 12.0);
    box.setLeft(std::clamp(box.left(), free.left(), std::max(free.left(), free.right() - width)));
    box.setRight(std::max(box.left() + width, pause.end > hold.end
                                                  ? box.right()
                                                  : std::min(box.right(), free.right())));
  }
  drawPause(painter_, box);
  if (layout_.isDense()) return;

  const Ink ink{sans(11), theme().ink, Qt::AlignHCenter};
  const QRectF room = box.adjusted(3, 0, -3, 0);
  const RemovedEntry* lost = leaseLostIn(pause);
  if (lost != nullptr && drawIfFits(painter_, room, tr("paused · %1").arg(describe(*lost)), ink))
    return;
  if (!drawIfFits(painter_, room, tr("paused"), ink)) drawIfFits(painter_, box, "‖", ink);
}

// A fence around the lane, since the worker runs on inside it.
void LanePainter::paintCutOff(const Bar& cut) {
  const QRectF box = boxOf(cut, layout_.barHeight() + (layout_.isDense() ? 1 : 6));
  drawCutOff(painter_, box);
  const Ink ink{sans(11), theme().ink, Qt::AlignHCenter};
  const double width = textWidth(tr("cut off"), ink.font) + 10;
  if (layout_.isDense() || box.width() < 4 * width) return;
  const QRectF label{box.center().x() - width / 2, box.center().y() - 8, width, 16};
  drawPause(painter_, label);
  drawLine(painter_, label, tr("cut off"), ink);
}

void LanePainter::paintDeath(const Bar& death) {
  QRectF box = boxOf(death, 16);
  const double middle = box.center().y();
  if (layout_.axis.shows(death.begin)) {
    const double radius = layout_.isDense() ? 3 : 5;
    fillRounded(painter_, {box.left() - 2 * radius, middle - 2 * radius, 4 * radius, 4 * radius},
                2 * radius, theme().paper, QPen{theme().rule});
    drawCross(painter_, {box.left(), middle}, radius * 0.85, theme().ink);
    box.setLeft(box.left() + 2 * radius + 4);
  }
  if (!layout_.isDense()) {
    const RemovedEntry* lost = leaseLostIn(death);
    const Ink ink{sans(11), theme().muted};
    QString text = lost != nullptr ? tr("dead · %1").arg(describe(*lost)) : tr("dead");
    if (textWidth(text, ink.font) > box.width()) text = tr("dead");
    if (drawIfFits(painter_, box, text, ink))
      box.setLeft(box.left() + textWidth(text, ink.font) + 6);
  }
  painter_.setPen(QPen{theme().faint, 1, Qt::DashLine});
  if (box.width() > 0) painter_.drawLine(QPointF{box.left(), middle}, QPointF{box.right(), middle});
}

}  // namespace locklab::ui
