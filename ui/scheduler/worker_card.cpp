#include "ui/scheduler/worker_card.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/scenario/move.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

WorkerCard::WorkerCard(const Game& game, WorkerId worker)
    : game_(game), worker_(worker), standing_(makeLabel("")), call_(makeLabel("")) {
  QLabel* badge = makeLabel(QString::number(number(worker)));
  badge->setFixedSize(22, 22);
  badge->setAlignment(Qt::AlignCenter);
  badge->setStyleSheet(
      QString{"color: white; font-weight: bold; border-radius: 11px; background: %1"}.arg(
          colourOf(worker).name()));
  standing_->setObjectName(QString{"standing%1"}.arg(number(worker)));
  call_->setObjectName(QString{"call%1"}.arg(number(worker)));
  call_->setFont(mono(12));
  call_->setWordWrap(true);
  call_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* top = new QHBoxLayout;
  top->addWidget(badge);
  top->addWidget(standing_, 1);
  auto* faults = new QHBoxLayout;
  faults->setSpacing(10);
  for (std::size_t i = 0; i < moveNames.size(); ++i) {
    const auto type = static_cast<Move::Type>(i);
    const bool goes = type == Move::Type::Go;
    QPushButton* button = buttons_.emplace_back(makeButton(labelOf(type), "", goes ? "" : "link"));
    button->setObjectName((goes ? "go" : qs(nameOf(type))) + QString::number(number(worker)));
    connect(button, &QPushButton::clicked, this, [this, type] { emit moveWanted(type, worker_); });
    (goes || type == Move::Type::GiveUp ? top : faults)->addWidget(button);
  }
  faults->addStretch();
  QVBoxLayout* column = layOutAsCard(this, top);
  column->addWidget(call_);
  column->addLayout(faults);
}

QString WorkerCard::labelOf(Move::Type type) {
  return QStringList{tr("Move"),      tr("Lose request"), tr("Lose reply"), tr("Kill"),
                     tr("End lease"), tr("Disconnect"),   tr("Give up"),    tr("Let time pass")}
      .at(std::to_underlying(type));
}

QString WorkerCard::standing() const {
  const WorkerState& worker = game_.stage.record().history().latest()[worker_];
  if (worker.health == Health::Dead) return tr("is dead");
  if (worker.phase == Phase::Finished) return tr("is done");
  if (worker.sleep) return worker.holds.empty() ? tr("sleeps") : tr("holds a lock, and sleeps");
  if (!worker.holds.empty()) return tr("holds the lock");
  if (worker.phase == Phase::Releasing) return tr("releases");
  return game_.stage.record().header().lock.rule == OwnerRule::NoLock ? tr("has no lock")
                                                                      : tr("wants the lock");
}

void WorkerCard::refresh(bool isChosen) {
  constexpr int longestCall = 110;
  setLook(this, "chosen", isChosen);
  standing_->setText(standing());
  const std::optional<Event> stand = game_.standOf(worker_);
  QString call = stand ? game_.stage.record().textOf(stand->command) : "";
  if (stand && call.isEmpty()) call = tr("its work");
  call_->setText(call.size() > longestCall ? call.left(longestCall) + "…" : call);
  call_->setVisible(stand.has_value());
  for (qsizetype i = 0; i < buttons_.size(); ++i) {
    const auto type = static_cast<Move::Type>(i);
    const bool isOpen = game_.choice(type, worker_).has_value();
    buttons_[i]->setEnabled(isOpen);
    buttons_[i]->setVisible(isOpen || type == Move::Type::Go);
  }
}

}  // namespace locklab::ui
