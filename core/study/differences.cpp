#include <algorithm>

#include "core/study/comparison.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

constexpr std::size_t mostFiguresTold = 3;

void tellViolations(const Comparison& comparison, std::size_t point,
                    std::vector<Message>& sentences) {
  const Study& study = comparison.study();
  for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe) {
    const auto tell = [&](Phrase phrase, const std::function<bool(const Report&)>& test) {
      const std::int64_t runs =
          std::ranges::count_if(comparison.samples(point, recipe), test, &Sample::report);
      if (runs > 0) sentences.push_back({phrase, {study.recipes[recipe], runs, study.rounds}});
      return runs > 0;
    };
    const auto finds = [](FindingKind kind) {
      return [=](const Report& report) {
        return std::ranges::contains(report.findings, kind, &Finding::kind);
      };
    };
    // Only the worst is told.
    for (const auto& [phrase, test] :
         std::initializer_list<std::pair<Phrase, std::function<bool(const Report&)>>>{
             {phrase::recipeBrokeStock,
              [](const Report& report) { return report.lostUpdates > 0; }},
             {phrase::recipeChangedUnderReader, finds(FindingKind::ChangedUnderReader)},
             {phrase::recipeGotStuck, finds(FindingKind::Stuck)},
             {phrase::recipeBrokeExclusion, finds(FindingKind::TwoHolders)},
             {phrase::recipeOverfilled, finds(FindingKind::OverCapacity)}}) {
      if (tell(phrase, test)) break;
    }
    tell(phrase::recipeDeadlocked, finds(FindingKind::Deadlock));
    tell(phrase::recipeGaveUp, [](const Report& report) { return report.requests.gaveUp > 0; });
    tell(phrase::recipeMissedFault,
         [](const Report& report) { return !report.faultsMissed.empty(); });
  }
}

/// Sets the recipe with the highest median against the one with the lowest.
std::optional<Message> contrast(const Comparison& comparison, std::size_t point,
                                const Figure& figure) {
  using Standing = std::pair<Spread, std::string>;
  std::vector<Standing> standings;
  for (std::size_t recipe = 0; recipe < comparison.study().recipes.size(); ++recipe) {
    if (figure.needsLock &&
        comparison.count(point, recipe, &Verdicts::exclusion, Verdict::None) > 0)
      continue;
    standings.emplace_back(comparison.spread(point, recipe, figure),
                           comparison.study().recipes[recipe]);
  }
  if (standings.empty()) return {};
  const auto [low, high] =
      std::ranges::minmax(standings, {}, [](const Standing& own) { return own.first.median; });
  if (!figure.setsApart(high.first, low.first)) return {};
  return Message{
      figure.difference,
      {high.second, figure.text(high.first.median), low.second, figure.text(low.first.median)}};
}

/// What a figure did from the sweep's first value to its last; nothing if it moved for no recipe.
std::vector<Message> trend(const Comparison& comparison, const Figure& figure, Phrase moved) {
  const Study& study = comparison.study();
  const Sweep& sweep = *study.sweep;
  std::vector<Message> moving;
  std::vector<Message> level;
  for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe) {
    const Spread first = comparison.spread(0, recipe, figure);
    const Spread last = comparison.spread(study.points() - 1, recipe, figure);
    const bool moves = figure.setsApart(first, last) || figure.setsApart(last, first);
    (moves ? moving : level)
        .push_back({moves ? moved : phrase::sweepFlat,
                    {study.recipes[recipe], sweep.key, sweep.values.front(), sweep.values.back(),
                     figure.text(first.median), figure.text(last.median)}});
  }
  if (!moving.empty()) moving.insert(moving.end(), level.begin(), level.end());
  return moving;
}

std::vector<Message> tell(const Comparison& comparison, std::size_t point,
                          std::size_t mostFigures) {
  std::vector<Message> sentences;
  tellViolations(comparison, point, sentences);
  const std::size_t most = sentences.size() + mostFigures;
  for (const Figure& figure : figures()) {
    if (sentences.size() == most) break;
    if (const auto sentence = contrast(comparison, point, figure)) sentences.push_back(*sentence);
  }
  if (sentences.empty()) sentences.push_back({phrase::nothingDiffers});
  if (const auto& sweep = comparison.study().sweep) {
    sentences.push_back({phrase::atSweepPoint, {sweep->key, sweep->values[point]}});
  }
  if (comparison.study().rounds == 1) sentences.push_back({phrase::spreadUnknown});
  return sentences;
}

}  // namespace

std::vector<Message> differencesAt(const Comparison& comparison, std::size_t point) {
  return tell(comparison, point, mostFiguresTold);
}

std::vector<Message> differences(const Comparison& comparison) {
  if (!comparison.study().sweep) return differencesAt(comparison, 0);
  std::vector<Message> sentences =
      trend(comparison, figure(Figure::Id::WakeUps), phrase::sweepWakeUpsMove);
  if (sentences.empty())
    sentences = trend(comparison, figure(Figure::Id::Commands), phrase::sweepCommandsMove);
  const auto atTheEnd =
      tell(comparison, comparison.study().points() - 1, sentences.empty() ? mostFiguresTold : 1);
  sentences.insert(sentences.end(), atTheEnd.begin(), atTheEnd.end());
  return sentences;
}

}  // namespace locklab
