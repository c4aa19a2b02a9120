#pragma once

#include "ui/model/runner.h"
#include "ui/model/stage.h"

namespace locklab::ui {

/// Starts and stops live runs, and feeds their events to a stage.
class Session : public QObject {
  Q_OBJECT
 public:
  enum class Status : std::uint8_t { Idle, Starting, Running, Stopping };

  Session(Runner& runner, Stage& stage);

  Status status() const { return status_; }
  /// Shows the scenario's workers and stock, before it has run.
  void preview(const Scenario& scenario);
  void start(const Scenario& scenario);
  void stop();
  /// Brings the playhead to now, since that is where the fault will happen.
  void inject(FaultKind kind, WorkerId worker = WorkerId::None);

 signals:
  void statusChanged();
  void failed(const QString& message);

 private:
  void setStatus(Status status);
  void takeNews();

  Runner& runner_;
  Stage& stage_;
  std::shared_ptr<RunRecord> record_;
  Status status_ = Status::Idle;
  QTimer timer_;
};

}  // namespace locklab::ui
