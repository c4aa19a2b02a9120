#pragma once

#include <QFrame>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QListWidget;
class QPushButton;
class QVBoxLayout;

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

/// Gives the frame a panel's look, and a column that begins with `top`.
QVBoxLayout* layOutAsCard(QFrame* frame, QLayout* top);

/// `role` picks a look from resources/window.qss. The label's text is never taken for HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const char* name, const char* role = "");
QComboBox* makeChoice(const char* name, const QString& purpose, const char* role = "");
/// Its items wrap.
QListWidget* makeList(const char* name);
/// A null part is a gap that stretches.
QWidget* makeToolbarOf(std::initializer_list<QWidget*> parts);
/// Sets a property that the style sheet selects on.
void setLook(QWidget* widget, const char* property, bool value);

}  // namespace locklab::ui
