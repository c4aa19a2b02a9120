#pragma once

#include <QPointer>

#include "ui/model/runner.h"
#include "ui/model/stage.h"

namespace locklab::ui {

/// Feeds a stage, a frame at a time: from a live run that it starts and stops, or from a file.
class Session : public QObject {
  Q_OBJECT
 public:
  enum class Status : std::uint8_t { Idle, Starting, Running, Stopping, Opening };

  Session(Runner& runner, Stage& stage);
  ~Session() override;

  Status status() const { return status_; }
  bool isIdle() const { return status_ == Status::Idle; }

  /// Shows the scenario's workers and stock, before it has run.
  void preview(const Scenario& scenario);
  /// Which engine `run` uses.
  bool simulates() const { return simulates_; }
  void setSimulates(bool simulates);
  /// Starts a run that is recorded among the last runs.
  void run(const Scenario& scenario, bool interactive = true);
  void start(const Runner::Order& order);
  /// Shows the recording's first picture at once, and the rest as it is read. Throws InputError.
  void openRecording(const std::string& path);
  /// Shows a whole document at its end.
  void show(std::shared_ptr<const Document> document);
  void stop();
  /// Does `next` once all has stopped, which may be at once, unless `context` has gone by then.
  void stopThen(std::function<void()> next, QObject* context = nullptr);

  /// Whether a fault in the past of a finished live run forks it, into the simulator.
  void letLiveRunsFork(bool mayFork) { liveRunsFork_ = mayFork; }
  bool takesFaults() const;
  /// The user's own servers are never crashed.
  bool mayHit(Server server) const;
  /// What a fault would hit: the present of a live run, or a simulated one at the playhead.
  const State& faultTarget() const;
  /// A live run's playhead comes to now. A simulated run is hit at its playhead, and forks if that
  /// is in its past.
  void inject(std::vector<Fault> faults);
  void inject(const Fault& fault) { inject(std::vector{fault}); }
  using FindNext = std::optional<Time> (*)(const History&, Time);
  /// Moves the playhead on. A simulated run is let go on until there is somewhere to move to.
  void stepForward(FindNext findNext);
  void stepBack(FindNext findPrevious);

  /// Runs a job that handles window events meanwhile, and so must not have the record grow under
  /// it.
  void holdStill(const std::function<void()>& job);

 signals:
  void statusChanged();
  void failed(const QString& message);
  void engineChanged();
  /// A fault was to end the lease of a worker whose znode has none.
  void cannotExpire(locklab::WorkerId worker);
  /// A fault's key was pressed where it can do nothing.
  void faultRefused(const QString& why);
  void forkWanted(const locklab::Scenario& scenario, const std::vector<locklab::Fault>& clicks);

 private:
  void setStatus(Status status);
  void takeNews();
  void readOn();
  void pace();

  Runner& runner_;
  Stage& stage_;
  std::shared_ptr<Document> record_;
  std::unique_ptr<RecordingReader> reader_;
  /// What a file that turns out to be damaged must not replace.
  std::shared_ptr<const Document> beforeOpening_;
  Status status_ = Status::Idle;
  std::function<void()> afterStop_;
  QPointer<QObject> afterStopContext_;
  bool simulates_ = false;
  bool liveRunsFork_ = false;
  bool held_ = false;
  /// How far a simulated run has been let go.
  Time horizon_{};
  QElapsedTimer sinceFrame_;
  /// Where the playhead stood when a step was asked for that has not yet happened.
  std::optional<Time> steppingFrom_;
  FindNext findNext_ = nullptr;
  QTimer timer_;
};

}  // namespace locklab::ui
