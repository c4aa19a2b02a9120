#include "ui/messages/message_painter.h"

#include "core/text/describe.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

using Row = MessageRow::Type;

constexpr double barWidth = 8;
// A narrower diagram, as on half a slide, has no room for the times.
constexpr double leastWidthWithTimes = 480;

bool isAMisfortune(const Event& event) {
  return event.kind == Kind::CutOff
             ? event.value != 0
             : event.kind != Kind::Granted && event.kind != Kind::WorkBegan &&
                   event.kind != Kind::Resumed && event.kind != Kind::Called &&
                   event.kind != Kind::Slept && event.kind != Kind::TakeBegan;
}

}  // namespace

MessagePainter::MessagePainter(const QRectF& box, const Scene& scene)
    : box_(box), scene_(scene), cast_(castAt(scene.record, scene.at, scene.end)) {
  const double room = std::max(1.0, (box.height() - headHeight) / rowHeight);
  if (scene.at > 0s)
    rows_ = messagesUntil(scene.record, cast_, scene.at, static_cast<std::size_t>(room));
  layOut();
}

MessagePainter::MessagePainter(const QRectF& box, const Scene& scene, std::vector<WorkerId> cast,
                               std::vector<MessageRow> rows)
    : box_(box), scene_(scene), cast_(std::move(cast)), rows_(std::move(rows)) {
  layOut();
}

void MessagePainter::layOut() {
  servers_ = scene_.header().lock.servers();
  hasStock_ = scene_.header().lock.rule != OwnerRule::RowLock;
  firstServer_ = (cast_.size() + 1) / 2;
  if (box_.width() >= leastWidthWithTimes)
    timesWidth_ = textWidth(qs(momentText(std::max<Time>(scene_.end, 10s))), sans(11)) + 4;
}

double MessagePainter::xOfColumn(std::size_t column) const {
  const std::size_t columns = cast_.size() + servers_.size() + (hasStock_ ? 1 : 0);
  return box_.left() + timesWidth_ +
         (box_.width() - timesWidth_) * (static_cast<double>(column) + 0.5) /
             static_cast<double>(columns);
}

double MessagePainter::xOf(WorkerId worker) const {
  const std::size_t place = std::ranges::find(cast_, worker) - cast_.begin();
  return xOfColumn(place < firstServer_ ? place : place + servers_.size() + (hasStock_ ? 1 : 0));
}

double MessagePainter::xOfServerIn(const Event& event) const {
  const bool isFault = event.kind == Kind::FaultFired;
  if (!isFault && hasStock_ && isOfTheSale(event)) return xOfColumn(firstServer_ + servers_.size());
  const auto found = std::ranges::find(servers_, isFault ? faultIn(event).server : event.server);
  return xOfColumn(firstServer_ + (found == servers_.end() ? 0 : found - servers_.begin()));
}

double MessagePainter::yOf(std::size_t row) const {
  return box_.top() + headHeight + rowHeight * static_cast<double>(row + 1) - 4;
}

const MessageRow* MessagePainter::rowAt(double y) const {
  const double row = (y - box_.top() - headHeight) / rowHeight;
  return row >= 0 && row < static_cast<double>(rows_.size()) ? &rows_[static_cast<std::size_t>(row)]
                                                             : nullptr;
}

QString MessagePainter::castNote() const {
  if (cast_.size() == scene_.state.workers.size()) return {};
  return tr("%1 of %L2 workers").arg(cast_.size()).arg(scene_.state.workers.size());
}

QRectF MessagePainter::boxAround(double x, double y, double width, double height) const {
  const double left = box_.left() + timesWidth_;
  width = std::min(width, box_.right() - left);
  return {std::max(left, std::min(x - width / 2, box_.right() - width)), y - height / 2, width,
          height};
}

void MessagePainter::paint(QPainter& painter) const {
  paintHeads(painter);
  for (const WorkerId worker : cast_) paintLifeline(painter, worker);
  QString lastTime;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const MessageRow& row = rows_[i];
    const QString time = qs(momentText(row.event.at));
    if (std::exchange(lastTime, time) != time)
      drawIfFits(painter, {box_.left(), yOf(i) - 14, timesWidth_, 16}, time,
                 {sans(11), theme().muted});
    const bool isArrow =
        row.type == Row::Request || row.type == Row::Reply || row.type == Row::Notification;
    isArrow ? paintArrow(painter, row, yOf(i)) : paintNote(painter, row, yOf(i));
  }
}

void MessagePainter::paintHeads(QPainter& painter) const {
  const double width = xOfColumn(1) - xOfColumn(0) - 3;
  const auto head = [&](double x) { return QRectF{x - width / 2, box_.top() + 2, width, 21}; };
  for (std::size_t i = 0; i < servers_.size() + (hasStock_ ? 1 : 0); ++i) {
    const double x = xOfColumn(firstServer_ + i);
    const int node = i < servers_.size() ? nodeNumber(servers_[i]) : 0;
    const QString name = i == servers_.size()
                             ? tr("Stock")
                             : qs(node > 0 ? nameOf(servers_[i]) : productName(servers_[i]));
    const QString brief = node > 0 ? QString{"R%1"}.arg(node) : name == "ZooKeeper" ? "ZK" : name;
    const Ink ink{sans(12, true), theme().ink, Qt::AlignHCenter};
    const QString fitting = textWidth(name, ink.font) <= width ? name : brief;
    painter.fillRect(QRectF{x - 0.75, box_.top() + 23, 1.5, box_.height() - 23}, theme().faint);
    fillRounded(
        painter,
        boxAround(x, head(x).center().y(), std::min(width, textWidth(fitting, ink.font) + 16), 21),
        5, theme().ground, QPen{theme().rule});
    drawLine(painter, head(x), fitting, ink);
  }
  for (const WorkerId worker : cast_) {
    const QString name = scene_.record.laneName(worker);
    const Ink ink{sans(12, true), Qt::white, Qt::AlignHCenter};
    const QRectF box =
        boxAround(xOf(worker), head(0).center().y(), textWidth(name, ink.font) + 16, 21);
    if (box.width() > width) {
      drawBadge(painter, box.center() - QPointF{badgeWidth(worker, 21) / 2, 0}, worker, 21);
      continue;
    }
    fillRounded(painter, box, 10, colourOf(worker));
    drawLine(painter, box, name, ink);
  }
}

// Between two rows, a lifeline shows the worker as the first of them left it.
void MessagePainter::paintLifeline(QPainter& painter, WorkerId worker) const {
  const Lane& lane = scene_.timeline().lane(worker);
  const auto lookAt = [&](std::size_t stretch) {
    const Time at = rows_.empty()             ? scene_.at
                    : stretch == 0            ? rows_[0].event.at - 1ns
                    : stretch == rows_.size() ? scene_.at
                                              : rows_[stretch - 1].event.at;
    return std::tuple{static_cast<Activity>(lane.activity.spanAt(at).last) >= Activity::Keeping,
                      lane.unbacked.spanAt(at).last != 0,
                      static_cast<Trouble>(lane.trouble.spanAt(at).last)};
  };
  const double x = xOf(worker);
  double top = box_.top() + 23;
  for (std::size_t stretch = 0; stretch <= rows_.size(); ++stretch) {
    const bool isLast = stretch == rows_.size();
    if (!isLast && lookAt(stretch + 1) == lookAt(stretch)) continue;
    const auto [holds, isUnbacked, trouble] = lookAt(stretch);
    const double bottom = isLast ? box_.bottom() : yOf(stretch);
    const QRectF bar{x - barWidth / 2, top, barWidth, bottom - top};
    if (trouble == Trouble::Paused || trouble == Trouble::CutOff)
      fillRounded(painter, bar.adjusted(-5, 0, 5, 0), 3,
                  trouble == Trouble::Paused ? withAlpha(theme().faint, 0.4)
                                             : withAlpha(theme().bad, 0.12));
    painter.setPen(trouble == Trouble::Dead ? QPen{theme().faint, 1, Qt::DotLine}
                                            : QPen{colourOf(worker), 1.5});
    painter.drawLine(QPointF{x, top}, QPointF{x, bottom});
    if (holds)
      fillRounded(painter, bar, 2, isUnbacked ? theme().badWash : colourOf(worker),
                  isUnbacked ? QPen{theme().bad, 1.5} : QPen{Qt::NoPen});
    top = bottom;
  }
}

void MessagePainter::paintArrow(QPainter& painter, const MessageRow& row, double y) const {
  const Event& event = row.event;
  const bool isRequest = row.type == Row::Request;
  double from = isRequest ? xOf(event.worker) : xOfServerIn(event);
  double to = isRequest ? xOfServerIn(event) : xOf(event.worker);
  const double middle = (from + to) / 2;
  const double margin = std::copysign(barWidth / 2, to - from);
  from += margin;
  to -= margin;
  const QColor colour = row.type == Row::Notification ? theme().flash : colourOf(event.worker);
  const QPen pen{colour, 1.4, isRequest ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap};
  if (row.isLost || row.isHeld) {
    to -= std::copysign(std::min(24.0, std::abs(to - from) / 4), to - from);
    painter.setPen(pen);
    painter.drawLine(QPointF{from, y}, QPointF{to, y});
  } else {
    drawArrow(painter, {from, y}, {to, y}, {}, pen, 6);
  }

  const bool isFenced = row.type == Row::Reply && event.as<Status>() == Status::Fenced;
  QString label = scene_.record.textOf(isRequest ? event.command : event.content);
  if (row.type == Row::Notification) label = scene_.record.textOf(event);
  if (isFenced) label = tr("refused: a newer token has been seen");
  if (row.isLost && !isRequest) label = tr("reply lost");
  const Ink ink{mono(11), row.isLost || isFenced ? theme().bad : theme().ink, Qt::AlignHCenter};
  const QRectF box = boxAround(middle, y - 9.5, textWidth(label, ink.font) + 4, 13);
  painter.fillRect(box, withAlpha(theme().paper, 0.88));
  drawLine(painter, box, label, ink);
  if (row.isLost) {
    drawCross(painter, {to, y}, 4.5, theme().bad);
  } else if (row.isHeld) {
    painter.fillRect(QRectF{to - 1.5, y - 5, 3, 10}, theme().bad);
  }
}

void MessagePainter::paintNote(QPainter& painter, const MessageRow& row, double y) const {
  const Event& event = row.event;
  // The lifeline says which of Redlock's nodes it is.
  Event unplaced = event;
  if (row.type == Row::ServerNote) unplaced.server = productOf(event.server);
  QString text =
      row.type == Row::Polls ? tr("refused × %L1").arg(row.polls) : scene_.record.textOf(unplaced);
  if (event.kind == Kind::EntryRemoved)
    text = tr("Worker %1's %2").arg(number(event.id.worker)).arg(text);
  const bool isBad = isAMisfortune(event);
  const Ink ink{sans(11, event.kind == Kind::Granted), isBad ? theme().bad : theme().ink,
                Qt::AlignHCenter};
  const bool isOnServer = row.type == Row::ServerNote;
  const QRectF box = boxAround(isOnServer ? xOfServerIn(event) : xOf(event.worker), y - 5.5,
                               textWidth(text, ink.font) + 12, 17);
  fillRounded(painter, box, 4, isBad ? theme().badWash : theme().paper,
              QPen{isBad ? withAlpha(theme().bad, 0.5) : colourOf(event.worker), 1});
  drawLine(painter, box, text, ink);
}

}  // namespace locklab::ui
