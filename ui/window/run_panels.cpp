#include "ui/window/run_panels.h"

#include <QComboBox>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "ui/code/code_view.h"
#include "ui/log/event_log.h"
#include "ui/messages/message_view.h"
#include "ui/network/network_view.h"
#include "ui/server/server_painter.h"
#include "ui/server/tree_painter.h"
#include "ui/server/tree_view.h"
#include "ui/stock/stock_view.h"
#include "ui/style/keys.h"
#include "ui/style/tabs.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_view.h"
#include "ui/verdict/findings_view.h"
#include "ui/verdict/verdict_view.h"
#include "ui/waits/waits_painter.h"

namespace locklab::ui {
namespace {

constexpr int panelGap = 10;

/// The shares are those of the first screen, until the user drags the handle. That is remembered.
QSplitter* split(QSplitter* splitter, const QString& name, QWidget* first, int firstShare,
                 QWidget* second, int secondShare) {
  splitter->setHandleWidth(panelGap);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(first);
  splitter->addWidget(second);
  splitter->setSizes({100 * firstShare, 100 * secondShare});
  splitter->restoreState(QSettings{}.value("layout/" + name).toByteArray());
  QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                   [=] { QSettings{}.setValue("layout/" + name, splitter->saveState()); });
  return splitter;
}

void hideForJepsen(Stage& stage, QWidget* panel) {
  QObject::connect(&stage, &Stage::replaced, panel,
                   [panel, &stage] { panel->setHidden(stage.record().isJepsen()); });
}

}  // namespace

RunPanels::RunPanels(Session& session, Stage& stage, Viewport& viewport)
    : timeline_(new TimelineView{stage, viewport}), views_(new Tabs) {
  QWidget* side = makeSide(stage);
  split(this, "columns", makeMiddle(session, stage), 71, side, 29);
  hideForJepsen(stage, side);
  timeline_->addLaneKeys();
  connect(timeline_, &TimelineView::laneMenuRequested, this, &RunPanels::faultMenuRequested);
}

View RunPanels::view() const {
  return static_cast<View>(views_->current());
}

void RunPanels::turnTo(View view) {
  views_->turnTo(static_cast<int>(view));
}

void RunPanels::addViews(Session& session, Stage& stage) {
  auto* tree = new TreeView{stage, session};
  views_->add(tr("Who holds the lock"), "timelineTab", timeline_,
              {new SceneView{stage, "legend", paintLegend}});
  hideForJepsen(stage, views_->add(tr("Messages"), "messagesTab", new MessageView{stage},
                                   {new SceneView{stage, "cast", MessageView::paintKey}}));
  QPushButton* names = views_->add(tr("Names"), "treeTab", tree, {tree->deleteButton()});
  hideForJepsen(stage, names);
  hideForJepsen(stage, views_->add(tr("Network"), "networkTab", new NetworkView{stage, session}));
  const auto paintWaits = [](QPainter& painter, const QRectF& box, const Scene& scene) {
    WaitsPainter{painter, box, scene}.paint();
  };
  QPushButton* waits =
      views_->add(WaitsPainter::heading(), "waitsTab", new SceneView{stage, "waits", paintWaits});
  waits->hide();
  connect(&stage, &Stage::replaced, this, [this, names, waits, &stage] {
    waits->setVisible(WaitsPainter::suits(stage.record().header()));
    names->setText(TreePainter::heading(stage.record().header()));
    if (stage.record().isJepsen() || (waits->isHidden() && view() == View::Waits))
      views_->turnTo(0);
  });
  addKey(views_, {Qt::Key_M}, tr("Switch between the timeline and the other large views"),
         [this] { views_->turnToNext(); });
}

QWidget* RunPanels::makeMiddle(Session& session, Stage& stage) {
  addViews(session, stage);
  auto* stock = new Card{tr("Stock"), new StockView{stage}};
  stock->addTool(new SceneView{stage, "stockKey", StockView::paintKey}, 100);
  connect(&stage, &Stage::replaced, stock, [stock, &stage] {
    stock->setHidden(stage.record().isJepsen() || !stage.record().header().scenario.usesStock());
  });
  auto* middle = new QWidget;
  auto* column = new QVBoxLayout{middle};
  column->setContentsMargins({});
  column->setSpacing(panelGap);
  column->addWidget(new VerdictView{stage});
  column->addWidget(split(new QSplitter{Qt::Vertical}, "middle", views_, 61,
                          split(new QSplitter, "foot", stock, 42, makeEvents(stage), 58), 39),
                    1);
  return middle;
}

QWidget* RunPanels::makeSide(Stage& stage) {
  auto* serverView = new SceneView{stage, "server", paintServer};
  serverView->setMinimumSize(290, 240);
  auto* server = new Card{tr("Server"), serverView};
  QPushButton* faults = makeButton(tr("Faults…"), "serverFaults", "link");
  explain(faults, tr("Faults for the server"), Qt::Key_F);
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
  return split(new QSplitter{Qt::Vertical}, "side", server, 50, makeCode(stage), 50);
}

QWidget* RunPanels::makeCode(Stage& stage) {
  auto* view = new CodeView{stage};
  auto* code = new Card{tr("Code"), view};
  QPushButton* whole = makeButton(tr("Whole source"), "wholeSource", "link");
  whole->setCheckable(true);
  code->addTool(whole);
  connect(whole, &QPushButton::toggled, view, [=](bool on) {
    whole->setText(on ? tr("Outline") : tr("Whole source"));
    view->showWhole(on);
  });
  connect(&stage, &Stage::replaced, code, [code, &stage] {
    code->setHeading(tr("Code of %1").arg(qs(stage.record().header().scenario.recipe).left(24)));
  });
  return code;
}

QWidget* RunPanels::makeEvents(Stage& stage) {
  auto* log = new EventLog{stage};
  auto* findings = new FindingsView{stage};
  auto* tabs = new Tabs;
  tabs->add(tr("Events"), "eventsTab", log, {log->workerChoice(), log->topicChoice()});
  QPushButton* heading = tabs->add(tr("Findings"), "findingsTab", findings);
  connect(findings, &FindingsView::counted, heading,
          [heading](std::size_t rows, std::size_t wrongs) {
            heading->setText(rows == 0 ? tr("Findings") : tr("Findings: %1").arg(rows));
            setLook(heading, "alarmed", wrongs > 0);
          });
  addKey(tabs, {Qt::Key_G}, tr("Switch between the events and the findings"),
         [tabs] { tabs->turnToNext(); });
  return tabs;
}

}  // namespace locklab::ui
