#pragma once

#include "core/study/comparison.h"
#include "ui/model/document.h"

namespace locklab::ui {

/// A comparison, with the first round's runs whole, so that they can be drawn.
class ComparedRuns : public Comparison {
 public:
  explicit ComparedRuns(Study plan);

  void add(const Trial& trial, std::shared_ptr<const Document> run);

  /// Null until it has run.
  const std::shared_ptr<const Document>& run(std::size_t point, std::size_t recipe) const {
    return runs_[point * study().recipes.size() + recipe];
  }
  Time end(std::size_t point) const;
  /// A moment late in all the runs at which each has a holder and few calls are open: one at
  /// which the servers' pictures are typical.
  Time calmMoment(std::size_t point) const;

  /// Names the recipes, since a scenario's own title often speaks of just one.
  QString title() const;
  /// The scenario's title and the settings that all runs share.
  QStringList settings() const;

 private:
  std::vector<std::shared_ptr<const Document>> runs_;
};

/// An afterglow long enough that the last release still shows the watches that it fired.
Duration lastHandOverGlow(const State& state, Time moment);

/// Sentences as one paragraph.
QString paragraphOf(const std::vector<Message>& sentences);

}  // namespace locklab::ui
