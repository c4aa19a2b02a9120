#pragma once

#include <QFrame>

#include "ui/scheduler/game.h"

class QLabel;
class QPushButton;

namespace locklab::ui {

/// One worker of a game: how it stands, its next call, and a button for each of its moves.
class WorkerCard : public QFrame {
  Q_OBJECT

 public:
  WorkerCard(const Game& game, WorkerId worker);

  /// The chosen worker is the one that the letters' keys act on.
  void refresh(bool isChosen);
  /// What its button says.
  static QString labelOf(Move::Type type);

 signals:
  void moveWanted(locklab::Move::Type type, locklab::WorkerId worker);

 private:
  QString standing() const;

  const Game& game_;
  WorkerId worker_;
  QLabel* standing_;
  QLabel* call_;
  /// By Move::Type.
  QList<QPushButton*> buttons_;
};

}  // namespace locklab::ui
