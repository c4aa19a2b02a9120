#include "ui/controls/notice.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/style/widgets.h"

namespace locklab::ui {

Notice::Notice() : text_(makeLabel("")) {
  setObjectName("notice");
  text_->setWordWrap(true);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QPushButton* dismiss = makeButton(tr("Dismiss"), "dismiss");
  connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(16, 8, 10, 8);
  row->addWidget(text_, 1);
  row->addWidget(dismiss);
  hide();
}

void Notice::tell(const QString& message) {
  text_->setText(message);
  setVisible(!message.isEmpty());
}

}  // namespace locklab::ui
