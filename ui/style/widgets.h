#pragma once

#include <QFrame>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace locklab::ui {

/// A panel with a heading.
class Card : public QFrame {
 public:
  Card(const QString& heading, QWidget* content);

  void setHeading(const QString& heading);
  /// To the right of the heading.
  void addTool(QWidget* tool, int stretch = 0);

 private:
  QLabel* heading_;
  QHBoxLayout* top_;
};

/// `role` picks a look from resources/window.qss. The label's text is never taken for HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const char* name, const char* role = "");
QComboBox* makeChoice(const char* name, const QString& purpose, const char* role = "");
/// A null part is a gap that stretches.
QWidget* makeToolbarOf(std::initializer_list<QWidget*> parts);
/// Gives a button its tooltip, its accessible name and a key that presses it.
void explain(QPushButton* button, const QString& purpose, const QKeySequence& key);
/// Sets a property that the style sheet selects on.
void setLook(QWidget* widget, const char* property, bool value);

}  // namespace locklab::ui
