#include "ui/verdict/findings_view.h"

#include <QLabel>
#include <QListWidget>

#include <span>

#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

FindingsView::FindingsView(Stage& stage)
    : stage_(stage), hint_(makeLabel("", "caption")), list_(makeList("findings")) {
  hint_->setWordWrap(true);
  hint_->setAlignment(Qt::AlignTop);
  list_->setFont(sans(12));
  list_->setAccessibleName(tr("Findings"));
  list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  addWidget(hint_);
  addWidget(list_);
  setMinimumHeight(70);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  const auto goTo = [this](QListWidgetItem* item) {
    const auto row = static_cast<std::size_t>(list_->row(item));
    stage_.playhead().seek(row < shown_.size() ? shown_[row].at : stage_.record().history().end());
  };
  connect(list_, &QListWidget::itemClicked, this, goTo);
  connect(list_, &QListWidget::itemActivated, this, goTo);
  connect(&stage, &Stage::changed, this, &FindingsView::refresh);
  connect(&stage, &Stage::replaced, this, [this] { eventsSeen_ = -1; });
}

QString FindingsView::hint() const {
  if (stage_.record().history().latest().ending) return tr("None.");
  return tr(
      "None so far. Kill, pause or cut off the holder, and watch what the server does with its "
      "lock. Right-click a lane or the server for more faults.");
}

void FindingsView::refresh() {
  const Analysis& analysis = stage_.record().analysis();
  if (std::exchange(eventsSeen_, analysis.eventCount()) == analysis.eventCount()) return;
  hint_->setText(hint());
  std::vector<Finding> findings = stage_.record().findings();

  // Rows that stay are left alone, so that the list does not move under the mouse.
  const auto kept = std::ranges::mismatch(shown_, findings).in1 - shown_.begin();
  while (list_->count() > kept) delete list_->takeItem(list_->count() - 1);
  for (const Finding& finding : std::span{findings}.subspan(kept)) {
    QString text = qs(momentText(finding.at)) + "  " + say(finding.cause.text);
    if (finding.reads.size() == 2 && finding.writes.size() == 2) {
      text += ' ' + tr("Reads at %1 and %2; writes at %3 and %4.")
                        .arg(qs(momentText(finding.reads[0])), qs(momentText(finding.reads[1])),
                             qs(momentText(finding.writes[0])), qs(momentText(finding.writes[1])));
    }
    auto* item = new QListWidgetItem{text, list_};
    item->setForeground(finding.kind == FindingKind::Starved ||
                                finding.kind == FindingKind::Deadlock
                            ? theme().warn
                            : theme().bad);
  }
  for (const Message& remark : analysis.remarks())
    (new QListWidgetItem{say(remark), list_})->setForeground(theme().warn);
  shown_ = std::move(findings);
  emit counted(list_->count(), shown_.size());
  setCurrentWidget(list_->count() == 0 ? static_cast<QWidget*>(hint_) : list_);
}

}  // namespace locklab::ui
