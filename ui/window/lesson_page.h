#pragma once

#include <QWidget>

#include "ui/controls/notice.h"
#include "ui/window/workbench.h"

class QMenu;
class QPushButton;

namespace locklab::ui {

/// The page for a lesson, or for presenting the lab's run. On a projector it is only the slide.
class LessonPage : public QWidget {
  Q_OBJECT
 public:
  LessonPage(Workbench& bench, QMenu* viewMenu);

  void setPresenting(bool presenting);

 signals:
  void left();
  void presentingToggled();

 private:
  QWidget* makeToolbar(QMenu* viewMenu);
  void addKeys();
  void listLessons();
  void offerJumps();
  void offerWorkers();
  void offerFaults(WorkerId worker);
  QPushButton* makeExportButton();
  /// The lesson this many places on in the list.
  void openLesson(int offset);
  void refresh();

  Workbench& bench_;
  Tour& tour_;
  QMenu* lessons_;
  Notice* notice_;
  QPushButton* next_;
  QWidget* toolbar_;
};

}  // namespace locklab::ui
