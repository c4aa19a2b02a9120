#pragma once

#include <QCoreApplication>

#include "ui/lesson/tour.h"
#include "ui/model/branches.h"
#include "ui/scheduler/game.h"
#include "ui/timeline/viewport.h"
#include "ui/workshop/draft.h"

class QComboBox;

namespace locklab::ui {

class Notice;

/// What the lab and its lessons show. It outlives the widgets, which are made anew for another
/// language or theme.
struct Workbench {
  explicit Workbench(Runner& labRunner);

  /// For steps, zoom and the like, which are the same on every page.
  void addViewKeys(QWidget* page);
  /// Has a page's notice say why a fault cannot be, and offer one that can.
  void explainFaultsIn(Notice* notice);
  QComboBox* makeEngineChoice();
  /// Hidden until there are two branches.
  QComboBox* makeBranchChoice();

  Runner& runner;
  Playhead playhead;
  Stage stage{playhead};
  Viewport viewport{playhead};
  Session session{runner, stage};
  Branches branches{session, stage};
  Tour tour{session, stage, viewport};
  /// The last that was valid in the form.
  Scenario scenario;
  Draft draft;
  Game game{runner};

 private:
  Q_DECLARE_TR_FUNCTIONS(Workbench)
  void goToFinding(bool forward);

  std::weak_ptr<const Document> framed_;
};

}  // namespace locklab::ui
