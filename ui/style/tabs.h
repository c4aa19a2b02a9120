#pragma once

#include <QFrame>

class QHBoxLayout;
class QPushButton;
class QStackedLayout;

namespace locklab::ui {

/// A panel with several headings, of which one's content is shown.
class Tabs : public QFrame {
 public:
  Tabs();

  /// `tools` stand to the right of the headings while this content is shown.
  QPushButton* add(const QString& heading, const char* name, QWidget* content,
                   const QList<QWidget*>& tools = {});
  void turnTo(int index);
  void turnToNext();
  int current() const;

 private:
  struct Tab {
    QPushButton* heading;
    QList<QWidget*> tools;
  };

  QHBoxLayout* top_;
  QStackedLayout* contents_;
  std::vector<Tab> tabs_;
};

}  // namespace locklab::ui
