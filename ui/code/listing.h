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
  struct Line {
    QString text;
    /// One for each character.
    std::vector<Style> styles;
    bool isComment = false;
    /// That of its function's first line, which an outline leaves out.
    int margin = 0;
  };

  /// Its first line, and the one after its last.
  struct Function {
    bool has(std::size_t line) const { return begin <= line && line < end; }

    std::size_t begin;
    std::size_t end;
  };

  Listing() = default;
  explicit Listing(const RunHeader& header);

  /// The recipe's file, then the request that it shares with the others, if it does.
  const std::vector<Line>& lines() const { return lines_; }
  /// In the order in which a request runs them: the sale comes before the release. The server's
  /// scripts are last.
  const std::vector<Function>& functions() const { return functions_; }
  /// The index of the line that the worker is on. Nothing between requests.
  std::optional<std::size_t> lineOf(const WorkerState& worker) const;

  /// Leaves `functions` with only that of this name.
  void keepOnly(const QString& name);
  /// Whether it is a line of code that none of `functions` has.
  bool lacks(const Line& line) const;

 private:
  void add(const std::string& source);
  void addScript(const std::string& source);

  std::vector<Line> lines_;
  std::vector<Function> functions_;
  std::size_t recipeLines_ = 0;
};

}  // namespace locklab::ui
