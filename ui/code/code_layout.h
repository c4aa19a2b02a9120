#pragma once

#include <map>

#include "ui/code/listing.h"

namespace locklab::ui {

/// Which lines of a listing a pane shows, and how they wrap. It changes with the workers only if
/// one is on a line that would be left out, so badges move over code that stands still.
class CodeLayout {
 public:
  static constexpr double rowHeight = 15.5;
  /// The workers on each line that has any.
  using Occupants = std::map<std::size_t, std::vector<WorkerId>>;

  struct Row {
    std::size_t line;
    /// The characters of the line that it shows, and the column at which they begin.
    qsizetype from;
    qsizetype to;
    qsizetype column;
    double top;
    /// Code has been left out just above it.
    bool followsFold;
  };

  /// With no `height`, all of the source is shown, as it is in its files.
  CodeLayout(const Listing& listing, const Occupants& occupants, qsizetype columns,
             std::optional<double> height);

  const std::vector<Row>& rows() const { return rows_; }
  double height() const { return rows_.empty() ? 0 : rows_.back().top + rowHeight; }

 private:
  void place();
  void wrap(std::size_t index, double top, bool followsFold);
  void keepWhatFits(double room);

  const std::vector<Listing::Line>& lines_;
  const Occupants& occupants_;
  qsizetype columns_;
  bool isOutline_;
  std::vector<bool> shown_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
