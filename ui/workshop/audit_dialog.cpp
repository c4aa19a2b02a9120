#include "ui/workshop/audit_dialog.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include <ranges>

#include "ui/controls/job.h"
#include "ui/export/safe_file.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

AuditDialog::AuditDialog(QWidget* page, std::vector<AuditRow> rows)
    : QDialog(page), rows_(std::move(rows)) {
  setObjectName("auditDialog");
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Audit of %1").arg(qs(rows_.front().scenario.recipe)));
  const QStringList checks{tr("Contention"),    tr("A waiter gives up"), tr("Holder killed"),
                           tr("Waiter killed"), tr("Waiter expired"),    tr("Request lost"),
                           tr("Reply lost"),    tr("Holder paused"),     tr("Late grant"),
                           tr("Every order")};
  const QList<std::pair<QString, QColor>> outcomes{
      {tr("ok"), theme().good},      {tr("slow"), theme().warn},     {tr("error"), theme().bad},
      {tr("violated"), theme().bad}, {tr("inherent"), theme().warn}, {tr("unknown"), theme().warn}};
  auto* table = new QTableWidget{static_cast<int>(rows_.size()), 4};
  table->setObjectName("auditTable");
  table->setHorizontalHeaderLabels({tr("Check"), tr("Outcome"), tr("Call"), tr("What happened")});
  for (const auto& [index, row] : rows_ | std::views::enumerate) {
    const auto& [outcome, colour] = outcomes[std::to_underlying(row.outcome)];
    const auto line = static_cast<int>(index);
    int column = 0;
    for (const QString& text :
         {checks[std::to_underlying(row.check)], outcome, qs(row.call), say(row.detail)})
      table->setItem(line, column++, new QTableWidgetItem{text});
    table->item(line, 1)->setForeground(colour);
    table->item(line, 1)->setFont(sans(13, true));
    table->item(line, 2)->setFont(mono(12));
  }
  table->verticalHeader()->hide();
  table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
  table->horizontalHeader()->setHighlightSections(false);
  for (const int column : {0, 1, 2, 3})
    table->horizontalHeader()->setSectionResizeMode(
        column, column < 2 ? QHeaderView::ResizeToContents : QHeaderView::Stretch);
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  table->setTabKeyNavigation(false);
  table->setShowGrid(false);
  table->selectRow(0);

  QPushButton* run = makeButton(tr("Open this run"), "openRow", "primary");
  QPushButton* html = makeButton(tr("Save as HTML…"), "auditHtml");
  QPushButton* csv = makeButton(tr("Save as CSV…"), "auditCsv");
  QPushButton* leave = makeButton(tr("Close"), "closeAudit");
  QLabel* problem = makeLabel("", "error");
  problem->setObjectName("auditError");
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(run);
  buttons->addWidget(problem, 1);
  for (QPushButton* button : {html, csv, leave}) buttons->addWidget(button);
  auto* column = new QVBoxLayout{this};
  column->addWidget(makeLabel(windowTitle(), "heading"));
  column->addWidget(table, 1);
  column->addLayout(buttons);
  resize(QSize{1150, 640}.boundedTo(page->size()));

  const auto openRow = [this, table] {
    close();
    emit runWanted(rows_[std::max(table->currentRow(), 0)].scenario);
  };
  connect(run, &QPushButton::clicked, this, openRow);
  connect(table, &QTableWidget::doubleClicked, this, openRow);
  connect(html, &QPushButton::clicked, this, [this] { save("html"); });
  connect(csv, &QPushButton::clicked, this, [this] { save("csv"); });
  connect(leave, &QPushButton::clicked, this, &QDialog::close);
}

void AuditDialog::save(const QString& ending) {
  askForNewFile(this, windowTitle(), ending, [this, ending](const QString& path) {
    findChild<QLabel*>("auditError")
        ->setText(runJob(this, tr("Saving…"), [&](const Progress& /*progress*/) {
          saveStream(path, [&](std::ostream& file) {
            file << (ending == "csv" ? toCsv(rows_) : toHtml(rows_));
          });
        }));
  });
}

QString showAudit(QWidget* page, const Scenario& lock, Runner& runner, bool simulated,
                  const std::function<void(const Scenario&)>& run) {
  std::vector<AuditRow> rows;
  QString error = runJob(page, AuditDialog::tr("Auditing…"), [&](const Progress& progress) {
    rows = runner.audit(lock, simulated, progress);
  });
  if (rows.empty()) return error;
  auto* dialog = new AuditDialog{page, std::move(rows)};
  QObject::connect(dialog, &AuditDialog::runWanted, page, run);
  dialog->open();
  return {};
}

}  // namespace locklab::ui
