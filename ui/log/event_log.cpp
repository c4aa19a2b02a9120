#include "ui/log/event_log.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include "core/text/describe.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

constexpr int rowHeight = 23;

}  // namespace

EventLog::EventLog(Stage& stage)
    : stage_(stage),
      workerChoice_(makeChoice("logWorker", tr("Whose events to show"), "filter")),
      topicChoice_(makeChoice("logTopic", tr("Which events to show"), "filter")) {
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setObjectName("log");
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::TabFocus);
  topicChoice_->addItems(
      {tr("Main events"), tr("All calls"), tr("Watches"), tr("Faults"), tr("Everything")});
  listWorkers();

  connect(workerChoice_, &QComboBox::activated, this, &EventLog::refilter);
  connect(topicChoice_, &QComboBox::activated, this, &EventLog::refilter);
  connect(&stage, &Stage::changed, this, &EventLog::follow);
  connect(&stage, &Stage::replaced, this, [this] {
    listWorkers();
    refilter();
  });
}

void EventLog::listWorkers() {
  const Scene scene = stage_.scene();
  QStringList names{tr("All workers")};
  // A longer list would be slow to fill, and of no use to scroll through.
  for (std::size_t i = 0; i < std::min<std::size_t>(scene.state.workers.size(), 2'000); ++i)
    names << scene.record.laneName(workerAt(i));
  workerChoice_->clear();
  workerChoice_->addItems(names);
}

void EventLog::refilter() {
  filter_ = LogFilter{static_cast<LogTopic>(topicChoice_->currentIndex()),
                      static_cast<WorkerId>(workerChoice_->currentIndex())};
  past_ = -1;
  follow();
}

int EventLog::rowsInSight() const {
  return std::max(1, viewport()->height() / rowHeight);
}

void EventLog::follow() {
  const History& history = stage_.record().history();
  filter_.catchUp(history);
  QScrollBar& bar = *verticalScrollBar();
  bar.setRange(0, std::max(0, static_cast<int>(filter_.size()) - rowsInSight()));
  bar.setPageStep(rowsInSight());

  const auto past =
      static_cast<int>(filter_.rowsWithin(history.countUntil(stage_.playhead().time())));
  if (std::exchange(past_, past) == past) return;
  // A row that is already in sight stays where it is, as when it has just been clicked.
  if (past <= bar.value() || past > bar.value() + rowsInSight()) bar.setValue(past - rowsInSight());
  viewport()->update();
}

void EventLog::resizeEvent(QResizeEvent* /*event*/) {
  past_ = -1;
  follow();
}

std::optional<Event> EventLog::eventAt(int y) const {
  const int row = verticalScrollBar()->value() + y / rowHeight;
  if (y / rowHeight >= rowsInSight() || static_cast<std::size_t>(row) >= filter_.size()) return {};
  return stage_.record().history()[filter_.eventAt(row)];
}

bool EventLog::lostAnUpdate(const Event& event) const {
  return event.kind == Kind::Answered && writesStock(event) &&
         stage_.record().analysis().stock().lostAnUpdate(event.at, event.worker);
}

QString EventLog::textOf(const Event& event) const {
  const QString text = stage_.record().textOf(event);
  if (stage_.record().isJepsen() && event.worker != WorkerId::None) {
    return stage_.record().laneName(event.worker) + ": " + text;
  }
  return lostAnUpdate(event) ? tr("%1  lost update").arg(text) : text;
}

void EventLog::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{viewport()};
  painter.fillRect(viewport()->rect(), theme().paper);
  painter.setRenderHint(QPainter::Antialiasing);
  if (filter_.size() == 0) {
    drawParagraph(painter, viewport()->rect(),
                  stage_.record().history().size() == 0
                      ? tr("Each call to a server will be listed here, with its answer.")
                      : tr("No event passes this filter."),
                  {sans(12), theme().muted, Qt::AlignCenter});
  }
  for (int i = 0; const auto event = eventAt(i * rowHeight); ++i) {
    const int row = verticalScrollBar()->value() + i;
    const QRectF box{0, static_cast<double>(i) * rowHeight, viewport()->width() - 2.0,
                     rowHeight - 1};
    painter.setOpacity(row < past_ ? 1 : 0.4);
    if (row == past_ - 1) fillRounded(painter, box, 5, theme().ground);
    paintRow(painter, box, *event);
  }
}

void EventLog::paintRow(QPainter& painter, QRectF row, const Event& event) const {
  const bool bad = lostAnUpdate(event);
  if (bad) fillRounded(painter, row, 5, theme().badWash);
  const auto seconds = [](Time time) { return QString::number(toSeconds(time), 'f', 3); };
  const double timeWidth = textWidth(seconds(stage_.playhead().end()), mono(12)) + 5;
  drawLine(painter, {row.topLeft(), QSizeF{timeWidth, row.height()}}, seconds(event.at),
           {mono(12), theme().muted, Qt::AlignRight});
  row.setLeft(timeWidth + 8);

  const State& state = stage_.record().history().latest();
  if (state.has(subjectOf(event)) && !stage_.record().isJepsen())
    drawBadge(painter, {row.left(), row.center().y()}, subjectOf(event), 17);
  row.setLeft(row.left() + badgeWidth(workerAt(state.workers.size() - 1), 17) + 8);
  const bool isFault = event.kind == Kind::FaultFired || event.kind == Kind::FaultMissed;
  drawLine(painter, row, textOf(event),
           {mono(12, event.kind == Kind::Granted), bad       ? theme().bad
                                                   : isFault ? theme().warn
                                                             : theme().ink});
}

void EventLog::mousePressEvent(QMouseEvent* event) {
  if (const auto clicked = eventAt(event->pos().y())) stage_.playhead().seek(clicked->at);
}

bool EventLog::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const auto under = eventAt(help->y());
  QToolTip::showText(help->globalPos(), under ? plainTip(textOf(*under)) : QString{}, this);
  return true;
}

}  // namespace locklab::ui
