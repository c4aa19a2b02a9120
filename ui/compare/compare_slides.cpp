#include "ui/compare/compare_slides.h"

#include "ui/compare/compare_charts.h"
#include "ui/compare/recipe_look.h"
#include "ui/export/sheet.h"
#include "ui/export/slide_frame.h"
#include "ui/server/server_painter.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_painter.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostOnASlide = 2;

/// One of `count` boxes that stand side by side.
QRectF columnOf(const QRectF& room, std::size_t index, std::size_t count) {
  constexpr double gap = 5;
  const double step = (room.width() + gap) / static_cast<double>(count);
  return {room.left() + step * static_cast<double>(index), room.top(), step - gap, room.height()};
}

}  // namespace

CompareSlides::CompareSlides(const ComparedRuns& runs, std::size_t point)
    : runs_(runs), point_(point) {
  const Study& study = runs.study();
  const QString where =
      study.sweep ? QString{" (%1 = %2)"}.arg(qs(study.sweep->key), qs(study.sweep->values[point]))
                  : QString{};
  for (std::size_t first = 0; first < study.recipes.size(); first += mostOnASlide) {
    const std::size_t count = std::min(mostOnASlide, study.recipes.size() - first);
    pages_.push_back({Topic::Timelines, tr("Who holds the lock") + where, first, count});
    pages_.push_back({Topic::Servers, tr("On the server") + where, first, count});
  }
  const ProjectorType type;
  const auto addCharts = [&](const std::vector<TitledChart>& charts, const QString& heading) {
    for (std::size_t first = 0; first < charts.size(); first += mostOnASlide)
      pages_.push_back({Topic::Charts, heading, charts_.size() + first,
                        std::min(mostOnASlide, charts.size() - first)});
    for (const auto& [title, chart] : charts)
      charts_.emplace_back(title, std::make_unique<ChartSurface>(chart));
  };
  addCharts(CompareCharts{runs}.at(point), tr("The figures") + where);
  if (study.sweep)
    addCharts(CompareCharts{runs}.alongSweep(), tr("The figures, by %1").arg(qs(study.sweep->key)));
  pages_.push_back({Topic::Differences, runs.title()});
}

Time CompareSlides::momentOf(std::size_t slide) const {
  return pages_[slide].topic == Topic::Servers ? runs_.calmMoment(point_) : runs_.end(point_);
}

void CompareSlides::paint(QPainter& painter, QSize surface, std::size_t slide, Time moment) const {
  const Page& page = pages_[slide];
  const ProjectorType type;
  const SlideFrame frame{surface};
  frame.begin(painter, page.heading, QString{"%1 / %2"}.arg(slide + 1).arg(count()));
  QRectF room = frame.room();
  if (page.topic == Topic::Differences) {
    fillRounded(painter, room, 8, runs_.any(Verdict::Violated) ? theme().badWash : theme().paper,
                QPen{theme().rule});
    room.adjust(16, 8, -16, -4);
    drawFittedParagraph(painter, takeTop(room, room.height() - 60), sentences().join("\n\n"), 20,
                        theme().ink, false, Qt::AlignVCenter);
    return drawFittedParagraph(painter, room, runs_.settings().join(" · "), 12, theme().muted);
  }
  if (page.topic == Topic::Charts)
    paintRecipeKey(painter, takeTop(room, 12).adjusted(4, 0, 0, 4), runs_.study().recipes);
  for (std::size_t i = 0; i < page.count; ++i) {
    const QRectF box = columnOf(room, i, page.count);
    if (page.topic == Topic::Charts) {
      const auto& [title, chart] = charts_[page.first + i];
      chart->paint(painter, paintPanel(painter, box, title).inside);
    } else {
      paintRun(painter, box, page.first + i, page.topic, moment);
    }
  }
}

void CompareSlides::paintRun(QPainter& painter, const QRectF& box, std::size_t recipe, Topic topic,
                             Time moment) const {
  const Document& run = *runs_.run(point_, recipe);
  const Time at = std::min(moment, run.history().end());
  Cursor cursor{run.history()};
  const State& state = cursor.moveTo(at);
  const Scene scene{run, state, at, at, lastHandOverGlow(state, at)};
  auto [tools, inside] = paintPanel(painter, box, qs(runs_.study().recipes[recipe]));
  if (topic == Topic::Servers) {
    drawLine(painter, tools, qs(momentText(at)), {sans(12), theme().muted, Qt::AlignRight});
    return paintServer(painter, inside, scene);
  }
  paintLegend(painter, takeTop(inside, 6).adjusted(0, -6, 0, 4), scene);
  const Duration length = std::max<Duration>(runs_.end(point_), 1us);
  const TimelineLayout layout{inside,
                              {{}, length + length / 40},
                              at,
                              run.timeline().laneCount(),
                              {.strips = 0, .overview = false, .names = false},
                              {.leastHeight = 0}};
  TimelinePainter{painter, layout, scene}.paint(moment < runs_.end(point_));
}

QStringList CompareSlides::sentences() const {
  QStringList said;
  for (const Message& sentence : differences(runs_)) said << say(sentence);
  return said;
}

QString CompareSlides::words(std::size_t slide) const {
  const Page& page = pages_[slide];
  QStringList lines{page.heading};
  if (page.topic == Topic::Differences) return (lines << sentences()).join("\n\n");
  for (std::size_t i = page.first; i < page.first + page.count; ++i)
    lines << (page.topic == Topic::Charts ? charts_[i].first : qs(runs_.study().recipes[i]));
  return lines.join('\n');
}

Deck CompareSlides::deck() const {
  return {runs_.title(), count(),
          [this](std::size_t slide) {
            return Picture{SlideFrame::pageSize, runs_.title(), [this, slide](QPainter& painter) {
                             paint(painter, SlideFrame::pageSize, slide, momentOf(slide));
                           }};
          },
          [this](std::size_t slide) { return words(slide); }};
}

}  // namespace locklab::ui
