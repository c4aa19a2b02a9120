#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QStyle>

namespace locklab::ui {

Card::Card(const QString& heading, QWidget* content)
    : heading_(makeLabel(heading, "heading")), top_(new QHBoxLayout) {
  setObjectName("card");
  top_->addWidget(heading_);
  top_->addStretch();
  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins(13, 9, 13, 9);
  layout->setSpacing(6);
  layout->addLayout(top_);
  layout->addWidget(content, 1);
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
  auto* button = new QPushButton{text};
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

QWidget* makeToolbarOf(std::initializer_list<QWidget*> parts) {
  auto* toolbar = new QFrame;
  toolbar->setObjectName("toolbar");
  auto* row = new QHBoxLayout{toolbar};
  row->setContentsMargins(10, 8, 10, 9);
  row->setSpacing(6);
  for (QWidget* part : parts) part != nullptr ? row->addWidget(part) : row->addStretch();
  return toolbar;
}

void explain(QPushButton* button, const QString& purpose, const QKeySequence& key) {
  button->setAccessibleName(purpose);
  button->setToolTip(QString{"%1 (%2)"}.arg(purpose, key.toString(QKeySequence::NativeText)));
  // The button's own shortcut would be lost whenever its text changes.
  new QShortcut{key, button, button, &QPushButton::click};
}

void setLook(QWidget* widget, const char* property, bool value) {
  if (widget->property(property).toBool() == value) return;
  widget->setProperty(property, value);
  widget->style()->polish(widget);
}

}  // namespace locklab::ui
