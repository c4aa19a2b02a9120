#include "ui/compare/compare_view.h"

#include <QBoxLayout>
#include <QChartView>
#include <QLabel>
#include <QScrollArea>

#include "core/history/steps.h"
#include "ui/compare/compare_charts.h"
#include "ui/compare/compare_sheet.h"
#include "ui/compare/recipe_look.h"
#include "ui/model/scene_view.h"
#include "ui/server/server_painter.h"
#include "ui/style/chart_surface.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_view.h"

namespace locklab::ui {
namespace {

constexpr int columnGap = 10;

/// A speed at which a hold takes about half a second.
double speedFor(const Scenario& scenario) {
  const Duration hold = scenario.work.high;
  return hold >= 400ms ? 1 : hold >= 80ms ? 0.25 : hold >= 10ms ? 0.05 : 0.01;
}

}  // namespace

CompareView::CompareView(std::shared_ptr<const ComparedRuns> runs, std::size_t point,
                         bool wholeSweep, Playhead& playhead)
    : runs_(std::move(runs)), viewport_(new Viewport{playhead}) {
  viewport_->setParent(this);
  playhead.restart(false);
  playhead.endLive(runs_->end(point));
  playhead.setSpeed(speedFor(runs_->run(point, 0)->header().scenario));
  viewport_->fitAll();
  playhead.seek(runs_->calmMoment(point));
  QWidget* timelines = makeRuns(point, playhead);

  const QString paragraph =
      paragraphOf(wholeSweep ? differences(*runs_) : differencesAt(*runs_, point));
  auto* banner =
      new SceneView{*stages_.front(), "differences",
                    [this, paragraph](QPainter& painter, const QRectF& box, const Scene&) {
                      paintDifferences(painter, box, paragraph, runs_->any(Verdict::Violated));
                    },
                    theme().ground};
  banner->setFixedHeight(66);
  banner->setAccessibleName(paragraph);
  auto* key = new SceneView{*stages_.front(), "recipeKey",
                            [this](QPainter& painter, const QRectF& box, const Scene&) {
                              paintRecipeKey(painter, box, runs_->study().recipes);
                            },
                            theme().ground};
  key->setFixedHeight(16);

  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(columnGap - 3);
  column->addWidget(banner);
  column->addWidget(timelines, 75);
  column->addWidget(key);
  column->addLayout(makeCharts(point, wholeSweep), 25);
}

// Two recipes fit the window. More come in further pairs, which scroll.
QWidget* CompareView::makeRuns(std::size_t point, Playhead& playhead) {
  auto* page = new QWidget;
  auto* grid = new QGridLayout{page};
  grid->setContentsMargins({});
  grid->setSpacing(columnGap);
  const std::vector<std::string>& recipes = runs_->study().recipes;
  for (int i = 0; i < std::ssize(recipes); ++i) {
    Stage& stage = *stages_.emplace_back(new Stage{playhead});
    stage.setParent(this);
    const QString name = qs(recipes[i]);

    auto* view = new TimelineView{stage, *viewport_, false};
    view->setObjectName("timeline " + name);
    view->setMinimumHeight(recipes.size() > 2 ? 220 : 112);
    auto* timeline = new Card{name, view};
    timeline->addTool(new SceneView{stage, "legend", paintLegend}, 100);
    grid->addWidget(timeline, i, 0);

    auto* server = new SceneView{stage, "", paintServer};
    server->setObjectName("server " + name);
    server->setFixedWidth(290);
    const bool alone = i % 2 == 0 && i + 1 == std::ssize(recipes);
    grid->addWidget(new Card{name, server}, i - i % 2, 1 + i % 2, alone ? 1 : 2, 1);
    stage.show(runs_->run(point, i));
  }
  grid->setColumnStretch(0, 1);
  auto* scroll = new QScrollArea;
  scroll->setWidget(page);
  scroll->setWidgetResizable(true);
  scroll->setFocusPolicy(Qt::NoFocus);
  return scroll;
}

QLayout* CompareView::makeCharts(std::size_t point, bool wholeSweep) {
  auto* row = new QHBoxLayout;
  row->setSpacing(columnGap);
  const CompareCharts charts{*runs_};
  for (const auto& [title, chart] : wholeSweep ? charts.alongSweep() : charts.at(point)) {
    QChartView* view = makeChartView(chart);
    view->setObjectName(title);
    row->addWidget(new Card{title, view}, 1);
  }
  return row;
}

void CompareView::step(bool forward) const {
  Playhead& playhead = stages_.front()->playhead();
  std::optional<Time> nearest;
  for (const Stage* stage : stages_) {
    const auto step =
        (forward ? stepAfter : stepBefore)(stage->record().history(), playhead.time());
    if (step && (!nearest || (*step < *nearest) == forward)) nearest = step;
  }
  playhead.seek(nearest.value_or(forward ? playhead.end() : Time{}));
}

}  // namespace locklab::ui
