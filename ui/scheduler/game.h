#pragma once

#include <QObject>

#include "core/lesson/puzzle.h"
#include "ui/model/runner.h"
#include "ui/model/stage.h"
#include "ui/timeline/viewport.h"

namespace locklab::ui {

/// A run whose moves a person chooses. After each, it is simulated afresh from its beginning.
class Game : public QObject {
  Q_OBJECT

 public:
  explicit Game(Runner& runner) : runner_(runner) {}

  // If one of these throws InputError, as for a script's error, the game stays as it was.
  void open(const Puzzle& puzzle);
  /// With its first few workers, and any two faults.
  void open(const Scenario& scenario);
  /// It must be among the choices.
  void make(const Move& move);
  /// Plays on to the end with no more moves.
  void letRun();
  void undo();
  void restart();

  /// The search of all that can follow from here.
  Exploration lookAhead(const std::function<void(double)>& onProgress) const;

  bool isOpen() const { return search_.all.has_value(); }
  /// Null if it is the lab's scenario.
  const Puzzle* puzzle() const { return puzzle_; }
  const Search& search() const { return search_; }
  const std::vector<Move>& moves() const { return search_.all->opening; }
  /// With its moves.
  Scenario scenario() const;
  std::optional<Move> choice(Move::Type type, WorkerId worker) const;
  bool canUndo() const { return !moves().empty() || wasLetRun_; }
  bool isOver() const { return choices_.empty(); }
  bool isSolved() const;
  std::int32_t faultsLeft() const;
  /// The call at which a worker stands, if it does.
  std::optional<Event> standOf(WorkerId worker) const;

  Playhead playhead;
  Stage stage{playhead};
  Viewport viewport{playhead};

 signals:
  void changed();

 private:
  void turnTo(Search search, const Puzzle* puzzle, bool letsRun = false);

  Runner& runner_;
  const Puzzle* puzzle_ = nullptr;
  Search search_;
  std::vector<Move> choices_;
  bool wasLetRun_ = false;
};

}  // namespace locklab::ui
