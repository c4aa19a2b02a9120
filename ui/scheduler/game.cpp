#include "ui/scheduler/game.h"

#include "core/scenario/errors.h"
#include "core/scenario/move.h"
#include "core/study/orders.h"

namespace locklab::ui {
namespace {

/// Keeps a run, less the ending that only stopping it has made.
class Onlooker final : public Audience {
 public:
  explicit Onlooker(bool stops) : stops_(stops) {}

  void begin(const RunHeader& header) override { run = std::make_shared<Document>(header); }
  void show(std::span<const Event> events, Time /*now*/) override {
    if (!events.empty() && events.back().kind == Kind::RunEnded &&
        events.back().as<Ending>() == Ending::Stopped)
      return;
    for (const Event& event : events) run->append(event);
  }
  bool stopsAfterMoves() const override { return stops_; }
  bool wantsStop() override { return run && run->history().size() > mostEvents; }

  std::shared_ptr<Document> run;

 private:
  static constexpr std::size_t mostEvents = 1'000'000;

  bool stops_;
};

Scenario withItsMoves(const Search& search) {
  Scenario scenario = search.scenario;
  scenario.moves = search.all->opening;
  return scenario;
}

}  // namespace

void Game::open(const Puzzle& puzzle) {
  turnTo(puzzle.search, &puzzle);
}

void Game::open(const Scenario& scenario) {
  using enum FaultKind;
  const Search whole{.scenario = scenario, .faults = {Kill, LoseRequest, LoseReply, Expire}};
  std::optional<Search> part = partForAllOrders(whole);
  if (!part)
    throw InputError(
        Error::tr("You cannot be the scheduler here: {}", objectionToAllOrders(whole)));
  part->scenario = fitForMoves(part->scenario);
  part->scenario.title.clear();
  part->all->mostFaults = 2;
  turnTo(*part, nullptr);
}

void Game::make(const Move& move) {
  Search next = search_;
  next.all->opening.push_back(move);
  turnTo(next, puzzle_);
}

void Game::letRun() {
  turnTo(search_, puzzle_, true);
}

void Game::undo() {
  Search earlier = search_;
  if (!wasLetRun_ && !moves().empty()) earlier.all->opening.pop_back();
  turnTo(earlier, puzzle_);
}

void Game::restart() {
  Search first = search_;
  first.all->opening.clear();
  turnTo(first, puzzle_);
}

void Game::turnTo(Search search, const Puzzle* puzzle, bool letsRun) {
  std::vector<Move> choices = letsRun ? std::vector<Move>{} : runner_.choicesAfter(search);
  // If only faults are left, the workers are done or stuck. The run tells which.
  const auto isProgress = [](const Move& move) { return !faultOf(move.type); };
  const auto play = [&](bool stops) {
    Onlooker onlooker{stops};
    runner_.player(true)(withItsMoves(search), onlooker);
    return onlooker.run;
  };
  std::shared_ptr<Document> run = play(!letsRun);
  const auto isALapse = [&](const Move& move) {
    return move.type == Move::Type::Expire &&
           run->history().latest()[move.worker].health == Health::Dead;
  };
  if (!letsRun && std::ranges::none_of(choices, isProgress) &&
      std::ranges::none_of(choices, isALapse))
    run = play(false);
  if (run->history().latest().ending) choices.clear();

  search_ = std::move(search);
  puzzle_ = puzzle;
  choices_ = std::move(choices);
  wasLetRun_ = letsRun;
  playhead.restart(false);
  stage.show(run);
  playhead.endLive(run->history().end());
  playhead.seek(run->history().end());
  viewport.fitAll();
  emit changed();
}

Exploration Game::lookAhead(const std::function<void(double)>& onProgress) const {
  Search search = search_;
  search.all->shrinks = search.all->reportsStalls = search.all->mayDropWorkers = false;
  return runner_.explore(search, onProgress);
}

Scenario Game::scenario() const {
  return withItsMoves(search_);
}

std::optional<Move> Game::choice(Move::Type type, WorkerId worker) const {
  const auto found = std::ranges::find_if(
      choices_, [&](const Move& move) { return move.type == type && move.worker == worker; });
  return found == choices_.end() ? std::nullopt : std::optional{*found};
}

bool Game::isSolved() const {
  const Analysis& analysis = stage.record().analysis();
  return search_.violatedIn(analysis.verdictsAt(analysis.end())).has_value();
}

std::int32_t Game::faultsLeft() const {
  std::int32_t left = search_.faults.empty() ? 0 : search_.all->mostFaults;
  std::vector<WorkerId> dead;
  for (const Move& move : moves()) {
    if (faultOf(move.type) && !std::ranges::contains(dead, move.worker)) --left;
    if (move.type == Move::Type::Kill) dead.push_back(move.worker);
  }
  return left;
}

std::optional<Event> Game::standOf(WorkerId worker) const {
  if (!choice(Move::Type::Go, worker)) return {};
  const History& history = stage.record().history();
  for (std::size_t i = history.size(); i-- > 0;) {
    if (history[i].kind == Kind::Stood && history[i].worker == worker) return history[i];
  }
  return {};
}

}  // namespace locklab::ui
