#include "ui/export/run_sheets.h"

#include "core/history/steps.h"
#include "core/text/describe.h"
#include "ui/export/sheet.h"
#include "ui/form/summary.h"
#include "ui/messages/message_painter.h"
#include "ui/messages/message_view.h"
#include "ui/network/network_painter.h"
#include "ui/server/server_painter.h"
#include "ui/server/tree_painter.h"
#include "ui/stock/stock_view.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/verdict/verdict_view.h"
#include "ui/waits/waits_painter.h"

namespace locklab::ui {
namespace {

constexpr int sheetWidth = 1280;
constexpr QSize slideSize{sheetWidth, 720};
constexpr std::size_t mostFindingsKept = 20;
constexpr std::size_t mostRows = 120;
/// A panel's heading and margins.
constexpr double panelFrame = 44;

}  // namespace

RunSheets::RunSheets(const Document& document, Interval interval, View view)
    : document_(document),
      interval_{interval.from, std::min(interval.to, document.history().end())},
      view_(view),
      cursor_(document.history()) {}

Scene RunSheets::sceneAt(Time time, Duration afterglow) {
  // A slide shows nothing from after its moment.
  return {document_, cursor_.moveTo(time), time, time, afterglow};
}

QStringList RunSheets::caption() const {
  const RunHeader& header = document_.header();
  QStringList parts;
  if (document_.isJepsen()) {
    parts << tr("A Jepsen history, judged against a mutex with no owner");
  } else {
    parts << "recipe = " + qs(header.scenario.recipe) << Summary::of(header.scenario, header.lock)
          << qs(header.engine) + ": " + Summary::ofServers(header.servers);
  }
  if (interval_.from > 0s || interval_.to < document_.history().end()) {
    parts << tr("from %1 to %2").arg(qs(momentText(interval_.from)), qs(momentText(interval_.to)));
  }
  return captionLines(parts, sheetWidth - 2 * sheetMargin);
}

void RunSheets::paintView(QPainter& painter, const QRectF& box, const Scene& scene,
                          SharedLanes* slidesLanes) const {
  if (view_ == View::Timeline)
    return paintTimelinePanel(painter, box, tr("Who holds the lock"), scene, interval_,
                              slidesLanes);
  if (view_ == View::Network)
    return NetworkPainter{painter, paintPanel(painter, box, tr("Network")).inside, scene}.paint();
  if (view_ == View::Waits)
    return WaitsPainter{painter, paintPanel(painter, box, WaitsPainter::heading()).inside, scene}
        .paint();
  if (view_ == View::Messages) {
    const PanelRoom panel = paintPanel(painter, box, tr("Messages"));
    MessageView::paintKey(painter, panel.tools, scene);
    return MessagePainter{panel.inside, scene}.paint(painter);
  }
  const PanelRoom panel = paintPanel(painter, box, TreePainter::heading(scene.header()));
  drawLine(painter, panel.tools, TreePainter::caveat(scene.header()),
           {sans(12), theme().muted, Qt::AlignRight});
  TreePainter{painter, scene}.paintRows(panel.inside, treeAt(scene));
}

Picture RunSheets::posterOf(
    double height, const std::function<void(QPainter&, const QRectF&, const Scene&)>& paint) {
  const QSize size{sheetWidth, qRound(58 + VerdictView::usualHeight + sheetGap + height +
                                      captionHeight(caption()))};
  return {size, document_.title(), [this, size, paint](QPainter& painter) {
            const Scene scene = sceneAt(interval_.to, 1ns);
            QRectF room = roomOf(size);
            paintSheetTitle(painter, room, document_.title());
            paintCaption(painter, room, caption());
            VerdictView::paint(painter, takeTop(room, VerdictView::usualHeight), scene);
            paint(painter, room, scene);
          }};
}

// Of a long interval it shows the rows around the first finding, or else the first rows.
Picture RunSheets::messagesPoster() {
  const std::vector<Finding> findings = document_.findings();
  const auto first = std::ranges::lower_bound(findings, interval_.from, {}, &Finding::at);
  const Time focus =
      first != findings.end() && first->at <= interval_.to ? first->at : interval_.from;
  const std::vector<WorkerId> cast = castAt(document_, focus);
  std::vector<MessageRow> rows =
      messagesBetween(document_, cast, interval_.from, interval_.to, mostRows + 1);
  QString note = MessagePainter{{}, sceneAt(focus, 1ns), cast, {}}.castNote();
  if (rows.size() > mostRows) {
    const std::vector<MessageRow> before = messagesUntil(document_, cast, focus, mostRows * 2 / 3);
    const Time from = before.empty() ? focus : std::max(interval_.from, before.front().event.at);
    rows = messagesBetween(document_, cast, from, interval_.to, mostRows);
    note =
        tr("Only from %1 to %2")
            .arg(qs(momentText(from)), qs(momentText(rows.empty() ? from : rows.back().event.at))) +
        (note.isEmpty() ? "" : "  ·  " + note);
  }
  const double height =
      MessagePainter::headHeight + MessagePainter::rowHeight * static_cast<double>(rows.size() + 1);
  return posterOf(
      panelFrame + height, [=](QPainter& painter, const QRectF& box, const Scene& scene) {
        const PanelRoom panel = paintPanel(painter, box, tr("Messages"));
        drawLine(painter, panel.tools, note, {sans(12), theme().muted, Qt::AlignRight});
        const Time last = rows.empty() ? scene.at : rows.back().event.at;
        MessagePainter{panel.inside, {scene.record, scene.state, last, scene.end, 1ns}, cast, rows}
            .paint(painter);
      });
}

Picture RunSheets::poster() {
  if (view_ == View::Messages) return messagesPoster();
  const auto lanes = static_cast<double>(document_.timeline().laneCount());
  if (view_ == View::Network || view_ == View::Waits)
    return posterOf(460, [this](QPainter& painter, const QRectF& box, const Scene& scene) {
      paintView(painter, box, scene);
    });
  const auto names = [this] {
    return static_cast<double>(std::min(mostRows, treeAt(sceneAt(interval_.to, 1ns)).size()));
  };
  return posterOf(view_ == View::Tree
                      ? panelFrame + TreePainter::rowHeight * names()
                      : 102 + 20 * static_cast<double>(document_.timeline().strips().size()) +
                            std::min(46 * lanes, std::max(500.0, std::min(18 * lanes, 900.0))),
                  [this](QPainter& painter, const QRectF& box, const Scene& scene) {
                    paintView(painter, box, scene);
                  });
}

const std::vector<Time>& RunSheets::steps() {
  if (!steps_.empty()) return steps_;
  const History& history = document_.history();
  std::vector<Time> all;
  for (std::size_t i = history.countUntil(interval_.from - 1ns);
       i < history.size() && history[i].at < interval_.to; ++i) {
    if (isStep(history[i]) && (all.empty() || all.back() != history[i].at))
      all.push_back(history[i].at);
  }
  all.push_back(interval_.to);
  stepsInAll_ = all.size();
  if (all.size() <= mostSteps) return steps_ = all;

  for (const Finding& finding : document_.findings()) {
    if (finding.at < interval_.from || finding.at > interval_.to) continue;
    if (steps_.size() < mostFindingsKept)
      steps_.push_back(*std::ranges::lower_bound(all, finding.at));
  }
  const std::size_t even = mostSteps - steps_.size();
  for (std::size_t i = 0; i < even; ++i) steps_.push_back(all[i * (all.size() - 1) / (even - 1)]);
  std::ranges::sort(steps_);
  steps_.erase(std::ranges::unique(steps_).begin(), steps_.end());
  return steps_;
}

QString RunSheets::describeStep(std::size_t step) {
  const History& history = document_.history();
  const Time time = steps()[step];
  QStringList parts;
  for (std::size_t i = history.countUntil(time - 1ns);
       i < history.size() && history[i].at == time && parts.size() < 3; ++i) {
    if (!isStep(history[i])) continue;
    const WorkerId subject = subjectOf(history[i]);
    const QString text = document_.textOf(history[i]);
    parts << (history.latest().has(subject) ? document_.laneName(subject) + ": " + text : text);
  }
  return qs(momentText(time)) + "  " + parts.join("; ");
}

QString RunSheets::verdictAtStep(std::size_t step) {
  const Headline headline = document_.headlineAt(steps()[step], cursor_.moveTo(steps()[step]));
  return say(headline.title) + ". " + say(headline.detail);
}

void RunSheets::paintStock(QPainter& painter, const QRectF& box, const Scene& scene) {
  const PanelRoom panel = paintPanel(painter, box, tr("Stock"));
  StockView::paintKey(painter, panel.tools, scene);
  const QRectF& inside = panel.inside;
  StockView::paintFigures(
      painter, {inside.left(), inside.center().y() - 34, 330, StockView::figuresHeight}, scene);
  stockChart_.show(scene);
  stockSurface_.paint(painter, inside.adjusted(340, -4, 0, 4));
}

Picture RunSheets::slide(std::size_t step) {
  return {
      slideSize, document_.title(), [this, step](QPainter& painter) {
        const QString happened = describeStep(step);
        const QString count = stepsInAll_ > stepCount()
                                  ? tr("Step %1 of %2, chosen from %L3")
                                        .arg(step + 1)
                                        .arg(stepCount())
                                        .arg(stepsInAll_)
                                  : tr("Step %1 of %2").arg(step + 1).arg(stepCount());
        // A change stays lit for the next few steps, however little time they take.
        const Time time = steps()[step];
        const Scene scene =
            sceneAt(time, std::clamp<Duration>(
                              time - steps()[step - std::min<std::size_t>(step, 3)], 1ns, 900ms));

        QRectF room = roomOf(slideSize);
        paintSheetTitle(painter, room, document_.title(), count);
        paintCaption(painter, room, caption());
        if (!document_.isJepsen()) {
          const QRectF side{room.right() - 340, room.top(), 340, room.height()};
          paintServer(painter, paintPanel(painter, side, serverHeading(scene.header())).inside,
                      scene);
          room.setRight(side.left() - sheetGap);
        }
        if (!document_.isJepsen() && scene.scenario().usesStock()) {
          const QRectF foot{room.left(), room.bottom() - 140, room.width(), 140};
          paintStock(painter, foot, scene);
          room.setBottom(foot.top() - sheetGap);
        }
        VerdictView::paint(painter, takeTop(room, VerdictView::usualHeight), scene);
        const QRectF line = takeTop(room, 30);
        fillRounded(painter, line, 8, theme().ground);
        drawLine(painter, line.adjusted(16, 0, -10, 0), happened, {mono(14, true), theme().ink});
        paintView(painter, room, scene, &lanes_);
      }};
}

}  // namespace locklab::ui
