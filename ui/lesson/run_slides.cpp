#include "ui/lesson/run_slides.h"

#include "core/analysis/report.h"
#include "core/text/describe.h"
#include "ui/code/code_painter.h"
#include "ui/messages/message_painter.h"
#include "ui/network/network_painter.h"
#include "ui/server/server_painter.h"
#include "ui/server/tree_painter.h"
#include "ui/stock/counters.h"
#include "ui/style/language.h"
#include "ui/style/paint.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_painter.h"
#include "ui/verdict/verdict_view.h"
#include "ui/waits/waits_painter.h"

namespace locklab::ui {
namespace {

constexpr double slideGap = 5;
constexpr double footHeight = 60;
constexpr double headingHeight = 21;
constexpr int counterSize = 32;
constexpr QSizeF counterCell{126, 60};

/// Returns its inside.
QRectF paintCard(QPainter& painter, const QRectF& box, bool bad = false) {
  fillRounded(painter, box, 6, bad ? theme().badWash : theme().paper,
              QPen{bad ? withAlpha(theme().bad, 0.35) : theme().rule});
  return box.adjusted(7, 3, -7, -3);
}

QRectF cutTop(QRectF& room, double height) {
  const QRectF top{room.topLeft(), QSizeF{room.width(), height}};
  room.setTop(top.bottom());
  return top;
}

QRectF cutBottom(QRectF& room, double height) {
  const QRectF bottom{room.left(), room.bottom() - height, room.width(), height};
  room.setBottom(bottom.top() - slideGap);
  return bottom;
}

QRectF cutRight(QRectF& room, double width) {
  const QRectF right{room.right() - width, room.top(), width, room.height()};
  room.setRight(right.left() - slideGap);
  return right;
}

void paintTimeline(QPainter& painter, const QRectF& box, const Scene& scene, TimeSpan span,
                   bool withPlayhead) {
  const TimelineLayout layout{
      box,
      span,
      scene.end,
      scene.timeline().laneCount(),
      {.strips = withPlayhead ? stripsOf(scene.record) : 0, .overview = false, .names = false},
      {.leastHeight = 0}};
  TimelinePainter{painter, layout, scene}.paint(withPlayhead);
}

void paintOne(QPainter& painter, const QRectF& box, Panel panel, const Scene& scene, TimeSpan span,
              const Listing& listing) {
  QRectF inside = paintCard(painter, box);
  if (panel == Panel::Timeline) {
    paintLegend(painter, cutTop(inside, headingHeight - 3), scene);
    paintTimeline(painter, inside, scene, span, true);
  } else if (panel == Panel::Code) {
    CodePainter{listing, scene.state, inside.adjusted(-4, 1, 4, 0), CodePainter::Extent::Code}
        .paint(painter);
  } else if (panel == Panel::Messages) {
    MessagePainter{inside, scene}.paint(painter);
  } else if (panel == Panel::Network) {
    NetworkPainter{painter, inside, scene}.paint();
  } else if (panel == Panel::Waits) {
    WaitsPainter{painter, inside, scene}.paint();
  } else if (panel == Panel::Tree) {
    TreePainter{painter, scene}.paintRows(inside, treeAt(scene));
  } else if (panel == Panel::Server) {
    drawLine(painter, cutTop(inside, headingHeight), serverHeading(scene.header()),
             {sans(13, true), theme().muted});
    paintServer(painter, inside, scene);
  } else {
    paintCounters(painter, inside, countersOf(panel, scene), counterSize);
  }
}

}  // namespace

void RunSlides::paintRun(QPainter& painter, QRectF room, const Shown& shown, const Scene& scene,
                         TimeSpan span, const Listing& listing, const LogFilter& log) {
  const QRectF foot = cutBottom(room, footHeight);
  shown.isRevealed ? paintVerdict(painter, foot, shown.part, scene)
                   : paintLatestEvents(painter, paintCard(painter, foot), scene, log);

  std::vector<Panel> pictures;
  std::vector<Panel> figures;
  for (const Panel panel : shown.panels) (isPicture(panel) ? pictures : figures).push_back(panel);
  const auto paint = [&](const QRectF& box, Panel panel) {
    paintOne(painter, box, panel, scene, span, listing);
  };
  const bool two = pictures.size() == 2;
  if (two)
    paint(cutRight(room, room.width() * (pictures[1] == Panel::Code ? 0.52 : 0.48)), pictures[1]);
  for (const Panel panel : figures)
    paint(two ? cutBottom(room, counterCell.height()) : cutRight(room, counterCell.width() + 14),
          panel);
  paint(room, pictures[0]);
}

QString RunSlides::textOf(const Event& event, const Document& run) {
  return event.kind == Kind::RunEnded ? tr("Nothing more happens.") : run.textOf(event);
}

QString RunSlides::outcome(const LessonPart& part, const Scene& scene) {
  const Document& run = scene.record;
  QString cause = say(run.headlineAt(scene.at, scene.state).detail);
  if (part.shows.isEmpty() || !scene.state.ending) return cause;
  const Report report = makeReport(run.header(), run.analysis(), scene.state, run.wall);
  const bool asClaimed =
      std::ranges::all_of(part.claims, [&](const Claim& claim) { return claim.holdsIn(report); });
  return asClaimed ? say(part.shows)
                   : tr("This run went otherwise than the lesson's. %1").arg(cause);
}

RunSlides::Title RunSlides::titleOf(const LessonPart& part, const Scene& scene) {
  const Headline headline = scene.record.headlineAt(scene.at, scene.state);
  if (part.isFix && headline.verdicts == Verdicts{Verdict::Violated, Verdict::Ok, Verdict::Ok})
    return {tr("Sold %1 of %2: the stock is right")
                .arg(scene.state.tally.sold)
                .arg(scene.scenario().stock),
            false};
  return {say(headline.title), headline.verdicts.any(Verdict::Violated)};
}

void RunSlides::paintVerdict(QPainter& painter, const QRectF& box, const LessonPart& part,
                             const Scene& scene) {
  const Headline headline = scene.record.headlineAt(scene.at, scene.state);
  const auto [title, bad] = titleOf(part, scene);
  QRectF inside = paintCard(painter, box, bad);
  QRectF top = cutTop(inside, 23);
  top.setRight(VerdictView::paintChecks(painter, top.adjusted(0, 1, 0, -2), headline.verdicts,
                                        scene.header()));
  drawLine(painter, top, title,
           {fontThatFits(title, top.width(), 18, 12, true), bad ? theme().bad : theme().ink});
  drawFittedParagraph(painter, inside, outcome(part, scene), 14, theme().ink);
}

// A column of the last three, and before it as many more columns as there is room for.
void RunSlides::paintLatestEvents(QPainter& painter, const QRectF& box, const Scene& scene,
                                  const LogFilter& log) {
  constexpr std::size_t rows = 3;
  constexpr double badge = 16;
  const History& history = scene.record.history();
  const std::size_t past = scene.at > 0s ? log.rowsWithin(history.countUntil(scene.at)) : 0;
  const auto eventAt = [&](std::size_t row) { return history[log.eventAt(row)]; };
  const Ink ink{mono(12), theme().ink};
  if (past == 0) {
    return drawLine(painter, box, tr("Nothing has happened yet."),
                    {sans(13), theme().muted, Qt::AlignHCenter});
  }
  const double half = box.width() / 2;
  bool halved = past > rows;
  for (std::size_t row = past - std::min(past, 2 * rows); row < past; ++row)
    halved = halved && textWidth(textOf(eventAt(row), scene.record), ink.font) < half - 2 * badge;
  const std::size_t count = std::min(past, halved ? 2 * rows : rows);
  for (std::size_t i = 0; i < count; ++i) {
    const Event event = eventAt(past - count + i);
    QRectF row{box.left() + (i < rows ? 0 : half),
               box.top() + static_cast<double>(i % rows) * box.height() / rows,
               halved ? half : box.width(), box.height() / rows};
    painter.setOpacity(scene.glowOf(event.at) > 0 || i + 1 == count ? 1 : 0.55);
    if (scene.state.has(subjectOf(event)))
      row.setLeft(
          drawBadge(painter, {row.left(), row.center().y()}, subjectOf(event), badge).right() + 5);
    // A long call gives way in its middle, since its answer is what matters.
    drawLine(painter, row,
             QFontMetricsF{ink.font}.elidedText(textOf(event, scene.record), Qt::ElideMiddle,
                                                row.width() - 1),
             ink);
  }
  painter.setOpacity(1);
}

void RunSlides::paintSideBySide(QPainter& painter, const QRectF& room, const Lesson& lesson,
                                std::span<const std::shared_ptr<const Document>> runs) {
  const std::vector<LessonPart>& parts = lesson.parts;
  const auto count = static_cast<double>(parts.size());
  Time longest = 1ms;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (runs[i]) longest = std::max(longest, runs[i]->history().end());
  }
  QRectF column{room.topLeft(),
                QSizeF{(room.width() + slideGap) / count - slideGap, room.height()}};
  for (std::size_t i = 0; i < parts.size(); ++i, column.translate(column.width() + slideGap, 0)) {
    QRectF inside = paintCard(painter, column);
    drawFittedParagraph(painter, cutTop(inside, count > 2 ? 34 : 20), say(parts[i].title), 14,
                        theme().ink, true);
    const Document* run = runs[i].get();
    if (run == nullptr) continue;
    const Time end = run->history().end();
    const Scene scene{*run, run->history().latest(), end, end, 1ns};
    const auto [title, bad] = titleOf(parts[i], scene);
    drawFittedParagraph(painter, cutBottom(inside, 34), title, 14, bad ? theme().bad : theme().good,
                        true, Qt::AlignCenter);
    if (const auto figures = std::ranges::find_if_not(parts[i].panels, isPicture);
        figures != parts[i].panels.end()) {
      const std::array<Counter, 3> counters = countersOf(*figures, scene);
      // Of three names, a narrow column has room only for the shortest.
      const bool all = *figures == Panel::Stock || *figures == Panel::Requests;
      const bool two = *figures == Panel::Fairness && count == 2;
      paintCounters(painter, cutBottom(inside, counterCell.height() - 6),
                    std::span{counters}.subspan(all || two ? 0 : 1, all   ? 3
                                                                    : two ? 2
                                                                          : 1),
                    counterSize);
    }
    paintTimeline(painter, inside, scene, {{}, longest + longest / 30}, false);
  }
}

}  // namespace locklab::ui
