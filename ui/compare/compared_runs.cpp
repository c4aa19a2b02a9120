#include "ui/compare/compared_runs.h"

#include "core/scenario/words.h"
#include "ui/form/summary.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

// A holder may have found the lock free, or have held it so long that the flash has faded.
bool wasWokenSince(const State& state, Time since) {
  const WorkerState& holder = state[state.holder()];
  return !state.removed.empty() && holder.fired &&
         holder.fired->item.request == state.removed.back().entry.id.request &&
         holder.fired->at >= since;
}

}  // namespace

ComparedRuns::ComparedRuns(Study plan)
    : Comparison(std::move(plan)), runs_(study().points() * study().recipes.size()) {}

void ComparedRuns::add(const Trial& trial, std::shared_ptr<const Document> run) {
  const Analysis& analysis = run->analysis();
  Comparison::add(trial, {makeReport(run->header(), analysis, run->history().latest(), run->wall),
                          analysis.fairness().grants()});
  if (!trial.warmUp && trial.round == 0)
    runs_[trial.point * study().recipes.size() + trial.recipe] = std::move(run);
}

Time ComparedRuns::end(std::size_t point) const {
  Time latest{};
  for (std::size_t recipe = 0; recipe < study().recipes.size(); ++recipe) {
    if (run(point, recipe)) latest = std::max(latest, run(point, recipe)->history().end());
  }
  return latest;
}

Time ComparedRuns::calmMoment(std::size_t point) const {
  constexpr int candidates = 400;
  std::vector<Cursor> cursors;
  Time shortest = Time::max();
  for (std::size_t recipe = 0; recipe < study().recipes.size(); ++recipe) {
    cursors.emplace_back(run(point, recipe)->history());
    shortest = std::min(shortest, run(point, recipe)->history().end());
  }
  const Duration work = run(point, 0)->header().scenario.work.high;
  // Fewer workers on the move and more asleep are better; among equals, later is.
  std::pair<std::int64_t, Time> best{INT64_MIN, {}};
  for (int i = 1; i < candidates; ++i) {
    const Time time = shortest * i / candidates;
    std::int64_t score = 0;
    for (Cursor& cursor : cursors) {
      const State& state = cursor.moveTo(time);
      for (const WorkerState& worker : state.workers)
        score += worker.sleep ? 1 : worker.openCalls > 0 || worker.phase == Phase::Waiting ? -1 : 0;
      if (state.holder() == WorkerId::None || state.releases == 0) {
        score -= 2 * std::ssize(state.workers);
      } else if (state.wakeUps > 0 && !wasWokenSince(state, time - work)) {
        score -= std::ssize(state.workers);
      }
    }
    best = std::max(best, {score, time});
  }
  return best.second;
}

QString ComparedRuns::title() const {
  QStringList names;
  for (const std::string& recipe : study().recipes) names << qs(recipe);
  const QString last = names.takeLast();
  return QCoreApplication::translate("ComparedRuns", "%1 against %2").arg(names.join(", "), last);
}

QStringList ComparedRuns::settings() const {
  QStringList parts;
  if (!study().scenario.title.empty()) parts << qs(withoutControls(study().scenario.title));
  for (const auto& kept : runs_) {
    if (kept) parts << Summary::of(study().scenario, kept->header().lock);
  }
  parts.removeDuplicates();
  if (const auto& sweep = study().sweep) {
    parts.removeIf([&](const QString& part) { return part.startsWith(qs(sweep->key) + " = "); });
  }
  if (study().rounds > 1) {
    parts << QCoreApplication::translate(
                 "ComparedRuns",
                 "median, lowest and highest of %1 rounds; timelines and ranks are of the first")
                 .arg(study().rounds);
  }
  return parts;
}

Duration lastHandOverGlow(const State& state, Time moment) {
  return state.removed.empty() ? 1ns : 2 * (moment - state.removed.back().at) + 1ns;
}

QString paragraphOf(const std::vector<Message>& sentences) {
  QStringList parts;
  for (const Message& sentence : sentences) parts << say(sentence);
  return parts.join(' ');
}

}  // namespace locklab::ui
