#pragma once

#include <QMenu>

#include "core/lesson/lesson.h"
#include "ui/model/session.h"

namespace locklab::ui {

class ScenarioForm;

/// Opens and saves scenarios and recordings, and lists recent files and the last runs.
class FileMenu : public QMenu {
  Q_OBJECT
 public:
  FileMenu(QWidget* window, Session& session, Stage& stage, ScenarioForm& form);

  /// A scenario, a lesson, a recording or a Jepsen history. A run that is going on is stopped
  /// first.
  void open(const QString& path);

 signals:
  void lessonOpened(const locklab::Lesson& lesson);
  /// A script or an exercise, which the editor reads.
  void editorFileOpened(const QString& path);
  /// What went wrong; empty if all went well.
  void reported(const QString& error);

 private:
  void openNow(const QString& path);
  void askToOpen();
  void saveRecordingAs();
  void saveScenarioAs();
  void remember(const QString& path);
  void refresh();

  Session& session_;
  Stage& stage_;
  ScenarioForm& form_;
  QAction* saveRecording_;
  QMenu* recent_;
  QMenu* lastRuns_;
};

}  // namespace locklab::ui
