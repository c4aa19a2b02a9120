#pragma once

#include <QMenu>

#include "ui/export/export_run.h"
#include "ui/model/session.h"
#include "ui/timeline/viewport.h"
#include "ui/window/run_panels.h"

namespace locklab::ui {

/// Exports the run that is shown: all of it, or the stretch that the timeline has in view. A
/// picture is of what the large panel shows.
class ExportMenu : public QMenu {
  Q_OBJECT
 public:
  ExportMenu(QWidget* window, Session& session, Stage& stage, Viewport& viewport,
             const RunPanels& panels);

 signals:
  /// What went wrong; empty if all went well.
  void reported(const QString& error);

 private:
  Interval interval() const;
  void exportAs(Format format);
  void copyPicture();

  Session& session_;
  Stage& stage_;
  Viewport& viewport_;
  const RunPanels& panels_;
  QAction* inView_;
};

}  // namespace locklab::ui
