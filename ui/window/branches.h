#pragma once

#include <QComboBox>

#include "ui/model/session.h"

namespace locklab::ui {

/// Forks a simulated run, and offers the branches to switch between. Hidden until there are two.
class Branches : public QComboBox {
  Q_OBJECT
 public:
  Branches(Session& session, Stage& stage);

 private:
  void fork(Runner::Order order);
  void onRunReplaced();
  void turnTo(int index);

  Session& session_;
  Stage& stage_;
  std::vector<std::shared_ptr<const Document>> branches_;
  /// Set while the next run to be shown is a new branch.
  std::optional<Time> forkedAt_;
};

}  // namespace locklab::ui
