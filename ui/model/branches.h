#pragma once

#include "ui/model/session.h"

namespace locklab::ui {

/// Forks a simulated run, and keeps the branches to switch between.
class Branches : public QObject {
  Q_OBJECT
 public:
  Branches(Session& session, Stage& stage);

  QStringList names() const;
  int current() const;
  /// At the same moment, so that two can be compared by switching to and fro.
  void turnTo(int index);

 signals:
  void changed();
  /// A fork, played again from 0, has not met the past of the run that it was made from.
  void diverged(const QString& message);

 private:
  struct Branch {
    std::shared_ptr<const Document> run;
    std::optional<Time> forkedAt;
    bool hasAnotherPast = false;
  };

  void fork(const Scenario& scenario, const std::vector<Fault>& clicks);
  void onRunReplaced();
  void checkPast();

  Session& session_;
  Stage& stage_;
  std::vector<Branch> branches_;
  /// Set while the next run to be shown is a new branch.
  std::optional<Time> forkedAt_;
  /// The run that the newest fork was made from, until the fork has passed that moment.
  std::shared_ptr<const Document> parent_;
  std::size_t eventsChecked_ = 0;
};

}  // namespace locklab::ui
