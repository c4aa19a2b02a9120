#include "ui/style/tabs.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedLayout>

#include "ui/style/widgets.h"

namespace locklab::ui {

Tabs::Tabs() : top_(new QHBoxLayout), contents_(new QStackedLayout) {
  top_->addStretch();
  layOutAsCard(this, top_)->addLayout(contents_, 1);
}

QPushButton* Tabs::add(const QString& heading, const char* name, QWidget* content,
                       const QList<QWidget*>& tools) {
  const int index = contents_->addWidget(content);
  content->setAccessibleName(heading);
  QPushButton* button = makeButton(heading, name, "tab");
  button->setCheckable(true);
  connect(button, &QPushButton::clicked, this, [this, index] { turnTo(index); });
  top_->insertWidget(index, button);
  // A tool that is only a picture has no width of its own, and takes what is left.
  for (QWidget* tool : tools) top_->addWidget(tool, tool->sizeHint().isValid() ? 0 : 100);
  tabs_.push_back({button, tools});
  turnTo(0);
  return button;
}

void Tabs::turnTo(int index) {
  contents_->setCurrentIndex(index);
  for (int i = 0; i < contents_->count(); ++i) {
    tabs_[i].heading->setChecked(i == index);
    for (QWidget* tool : tabs_[i].tools) tool->setVisible(i == index);
  }
}

int Tabs::current() const {
  return contents_->currentIndex();
}

void Tabs::turnToNext() {
  int next = (current() + 1) % contents_->count();
  while (next != 0 && tabs_[next].heading->isHidden()) next = (next + 1) % contents_->count();
  turnTo(next);
}

}  // namespace locklab::ui
