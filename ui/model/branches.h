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

 private:
  struct Branch {
    std::shared_ptr<const Document> run;
    std::optional<Time> forkedAt;
  };

  void fork(const Scenario& scenario, const std::vector<Fault>& clicks);
  void onRunReplaced();

  Session& session_;
  Stage& stage_;
  std::vector<Branch> branches_;
  /// Set while the next run to be shown is a new branch.
  std::optional<Time> forkedAt_;
};

}  // namespace locklab::ui
