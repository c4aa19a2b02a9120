#include "ui/window/run_panels.h"

#include <QComboBox>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/log/event_log.h"
#include "ui/server/server_painter.h"
#include "ui/stock/stock_view.h"
#include "ui/style/widgets.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_view.h"
#include "ui/verdict/findings_view.h"
#include "ui/verdict/verdict_view.h"

namespace locklab::ui {
namespace {

constexpr int gap = 10;

/// The shares are those of the first screen, and are kept as the window grows.
QSplitter* split(QSplitter* splitter, QWidget* first, int firstShare, QWidget* second,
                 int secondShare) {
  splitter->setHandleWidth(gap);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(first);
  splitter->addWidget(second);
  splitter->setSizes({100 * firstShare, 100 * secondShare});
  return splitter;
}

void hideForJepsen(Stage& stage, QWidget* panel) {
  QObject::connect(&stage, &Stage::replaced, panel,
                   [panel, &stage] { panel->setHidden(stage.record().isJepsen()); });
}

}  // namespace

RunPanels::RunPanels(Stage& stage, Viewport& viewport)
    : timeline_(new TimelineView{stage, viewport}) {
  QWidget* side = makeSide(stage);
  split(this, makeMiddle(stage), 71, side, 29);
  hideForJepsen(stage, side);
  connect(timeline_, &TimelineView::laneMenuRequested, this, &RunPanels::faultMenuRequested);
}

QWidget* RunPanels::makeMiddle(Stage& stage) {
  auto* timeline = new Card{tr("Who holds the lock"), timeline_};
  timeline->addTool(new SceneView{stage, "legend", paintLegend}, 100);
  auto* stock = new Card{tr("Stock"), new StockView{stage}};
  stock->addTool(new SceneView{stage, "stockKey", StockView::paintKey}, 100);
  hideForJepsen(stage, stock);
  auto* log = new EventLog{stage};
  auto* events = new Card{tr("Events"), log};
  events->addTool(log->workerChoice());
  events->addTool(log->topicChoice());

  auto* middle = new QWidget;
  auto* column = new QVBoxLayout{middle};
  column->setContentsMargins({});
  column->setSpacing(gap);
  column->addWidget(new VerdictView{stage});
  column->addWidget(split(new QSplitter{Qt::Vertical}, timeline, 61,
                          split(new QSplitter, stock, 42, events, 58), 39),
                    1);
  return middle;
}

QWidget* RunPanels::makeSide(Stage& stage) {
  auto* serverView = new SceneView{stage, "server", paintServer};
  serverView->setMinimumSize(290, 240);
  auto* server = new Card{tr("Server"), serverView};
  QPushButton* faults = makeButton(tr("Faults…"), "serverFaults", "link");
  server->addTool(faults);
  connect(faults, &QPushButton::clicked, this, [this, faults] {
    emit faultMenuRequested({}, faults->mapToGlobal(faults->rect().bottomLeft()));
  });
  serverView->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(serverView, &QWidget::customContextMenuRequested, this, [this, serverView](QPoint at) {
    emit faultMenuRequested({}, serverView->mapToGlobal(at));
  });
  connect(&stage, &Stage::replaced, server,
          [server, &stage] { server->setHeading(serverHeading(stage.record().header())); });
  return split(new QSplitter{Qt::Vertical}, server, 75,
               new Card{tr("Findings"), new FindingsView{stage}}, 25);
}

}  // namespace locklab::ui
