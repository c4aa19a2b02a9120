#pragma once

#include "core/study/figures.h"
#include "core/study/study.h"

namespace locklab {

/// The results of a study. Ask for figures only once every trial has been added.
class Comparison {
 public:
  explicit Comparison(Study study)
      : study_(std::move(study)), samples_(study_.points() * study_.recipes.size()) {}

  void add(const Trial& trial, Sample sample);

  const Study& study() const { return study_; }
  /// One for each round.
  const std::vector<Sample>& samples(std::size_t point, std::size_t recipe) const {
    return samples_[point * study_.recipes.size() + recipe];
  }
  Spread spread(std::size_t point, std::size_t recipe, const Figure& figure) const;
  Spread grantsOf(std::size_t point, std::size_t recipe, WorkerId worker) const;
  /// In how many rounds the verdict was this.
  std::int64_t count(std::size_t point, std::size_t recipe, Verdict Verdicts::* check,
                     Verdict verdict) const;
  /// Whether any verdict of any run was this.
  bool any(Verdict verdict) const;

 private:
  Study study_;
  std::vector<std::vector<Sample>> samples_;
};

/// A few plain sentences of what differs at one point. None claims a difference within the spread.
std::vector<Message> differencesAt(const Comparison& comparison, std::size_t point);
/// The same for the whole study: with a sweep, what moved along it and what differs at its end.
std::vector<Message> differences(const Comparison& comparison);

/// A table for a terminal, with the sentences.
std::string toText(const Comparison& comparison);
/// A list of the runs' reports.
std::string toJson(const Comparison& comparison);
/// A row a run, and with several rounds, rows for their median, lowest and highest.
std::string toCsv(const Comparison& comparison);

}  // namespace locklab
