#pragma once

#include <QString>

#include <vector>

#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab::ui {

/// The code that a run's workers went through, as it is in the run's header, ready to be drawn.
class Listing {
 public:
  enum class Style : std::uint8_t { Plain, Keyword, Await, Literal, Comment };
  /// What a short pane keeps, the first most of all.
  enum class Rank : std::uint8_t { Call, Signature, Logic, Comment, Script, Sale, Brace, Rest };

  struct Line {
    QString text;
    /// One for each character.
    std::vector<Style> styles;
    Rank rank = Rank::Rest;
    /// That of its function's first line, which an outline leaves out.
    int margin = 0;
    bool beginsFunction = false;
  };

  Listing() = default;
  explicit Listing(const RunHeader& header);

  /// The recipe's file, then the request that it shares with the others, if it does.
  const std::vector<Line>& lines() const { return lines_; }
  /// The index of the line that the worker is on. Nothing between requests.
  std::optional<std::size_t> lineOf(const WorkerState& worker) const;

 private:
  void add(const std::string& source, bool isRequest);

  std::vector<Line> lines_;
  std::size_t recipeLines_ = 0;
};

}  // namespace locklab::ui
