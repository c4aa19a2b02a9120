#pragma once

#include <QStackedWidget>

#include "ui/window/workbench.h"

class QMenu;

namespace locklab::ui {

class ComparePage;
class LabPage;
class LessonPage;
class SchedulerPage;
class WorkshopPage;

/// Shows the lab, a lesson, the comparison, the editor or a puzzle, which take turns with the
/// runner. It takes dropped files, and keeps the user's language, theme and layout.
class MainWindow : public QStackedWidget {
  Q_OBJECT
 public:
  explicit MainWindow(Runner& runner);
  ~MainWindow() override;

  /// Valid until the language or theme changes.
  LabPage& lab() const { return *lab_; }
  const Tour& tour() const { return bench_.tour; }
  void openLesson(const Lesson& lesson);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void makePages();
  void connectWorkshop();
  void connectScheduler();
  void deletePages();
  QMenu* makeViewMenu();
  /// Saves a setting, and makes the pages anew with it.
  void change(const QString& key, const QVariant& value);
  void turnTo(QWidget* page);
  void togglePresenting();
  void setPresenting(bool presenting);
  void leaveLesson();

  Workbench bench_;
  QMenu* view_ = nullptr;
  LabPage* lab_ = nullptr;
  LessonPage* lesson_ = nullptr;
  ComparePage* comparison_ = nullptr;
  WorkshopPage* workshop_ = nullptr;
  SchedulerPage* scheduler_ = nullptr;
  /// The window's place and size, while it fills a projector.
  std::optional<QByteArray> beforePresenting_;
};

}  // namespace locklab::ui
