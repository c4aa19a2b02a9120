#include "ui/controls/notice.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/style/keys.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

Notice::Notice() : text_(makeLabel("")), remedy_(makeButton("", "remedy")) {
  setObjectName("notice");
  text_->setWordWrap(true);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QPushButton* dismiss = makeButton(tr("Dismiss"), "dismiss");
  connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
  explain(remedy_, tr("Do what the notice offers"), Qt::Key_D);
  connect(remedy_, &QPushButton::clicked, this, [this] {
    hide();
    action_();
  });
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(16, 8, 10, 8);
  row->addWidget(text_, 1);
  row->addWidget(remedy_);
  row->addWidget(dismiss);
  hide();
}

void Notice::tell(const QString& message) {
  text_->setText(message);
  remedy_->hide();
  setVisible(!message.isEmpty());
}

void Notice::offer(const QString& message, const QString& remedy, std::function<void()> action) {
  tell(message);
  action_ = std::move(action);
  remedy_->setText(remedy + " (D)");
  remedy_->show();
}

}  // namespace locklab::ui
