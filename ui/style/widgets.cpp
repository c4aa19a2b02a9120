#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QStyle>

namespace locklab::ui {

namespace {

/// Once Tab has brought the focus here, the space bar is for this button and not for the playback.
class Button final : public QPushButton {
 public:
  using QPushButton::QPushButton;

 private:
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Space)
      return QPushButton::event(event);
    event->accept();
    return true;
  }
};

}  // namespace

QVBoxLayout* layOutAsCard(QFrame* frame, QLayout* top) {
  frame->setObjectName("card");
  auto* layout = new QVBoxLayout{frame};
  layout->setContentsMargins(13, 9, 13, 9);
  layout->setSpacing(6);
  layout->addLayout(top);
  return layout;
}

Card::Card(const QString& heading, QWidget* content)
    : heading_(makeLabel(heading, "heading")), top_(new QHBoxLayout) {
  top_->addWidget(heading_);
  top_->addStretch();
  layOutAsCard(this, top_)->addWidget(content, 1);
  content->setAccessibleName(heading);
}

void Card::setHeading(const QString& heading) {
  heading_->setText(heading);
}

void Card::addTool(QWidget* tool, int stretch) {
  top_->addWidget(tool, stretch);
}

QLabel* makeLabel(const QString& text, const char* role) {
  auto* label = new QLabel{text};
  label->setTextFormat(Qt::PlainText);
  label->setProperty("role", role);
  return label;
}

QPushButton* makeButton(const QString& text, const char* name, const char* role) {
  auto* button = new Button{text};
  button->setObjectName(name);
  button->setProperty("role", role);
  // A click must not take the focus, or the space bar would press the button again.
  button->setFocusPolicy(Qt::TabFocus);
  button->setAutoDefault(false);
  return button;
}

QComboBox* makeChoice(const char* name, const QString& purpose, const char* role) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setAccessibleName(purpose);
  choice->setToolTip(purpose);
  choice->setProperty("role", role);
  choice->setFocusPolicy(Qt::TabFocus);
  choice->setMaxVisibleItems(20);
  return choice;
}

QListWidget* makeList(const char* name) {
  auto* list = new QListWidget;
  list->setObjectName(name);
  list->setWordWrap(true);
  list->setTextElideMode(Qt::ElideNone);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list->setResizeMode(QListView::Adjust);
  list->setFocusPolicy(Qt::TabFocus);
  return list;
}

QWidget* makeToolbarOf(std::initializer_list<QWidget*> parts) {
  auto* toolbar = new QFrame;
  toolbar->setObjectName("toolbar");
  auto* row = new QHBoxLayout{toolbar};
  row->setContentsMargins(10, 8, 10, 9);
  row->setSpacing(6);
  for (QWidget* part : parts) part != nullptr ? row->addWidget(part) : row->addStretch();
  return toolbar;
}

void setLook(QWidget* widget, const char* property, bool value) {
  if (widget->property(property).toBool() == value) return;
  widget->setProperty(property, value);
  widget->style()->polish(widget);
}

}  // namespace locklab::ui
