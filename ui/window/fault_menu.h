#pragma once

#include <QMenu>

#include "ui/model/session.h"

namespace locklab::ui {

/// The faults that can hit one worker, or the servers, of a run. It deletes itself on closing.
class FaultMenu : public QMenu {
  Q_OBJECT
 public:
  /// With no worker, it is for the servers.
  FaultMenu(QWidget* parent, Session& session, const Document& run, WorkerId worker);

 private:
  void offerForWorker(const WorkerState& state);
  void offerLosses();
  void offerLatencies(const WorkerState& state);
  void offerForServers();
  /// Leaves out a fault that cannot apply to the run. Returns null then.
  QAction* offer(QMenu& menu, const QString& text, Fault fault, bool enabled = true);

  Session& session_;
  Scenario scenario_;
  WorkerId worker_;
};

}  // namespace locklab::ui
