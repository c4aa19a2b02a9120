#pragma once

#include <map>

#include "ui/code/listing.h"

namespace locklab::ui {

/// Which lines of a listing a pane shows, and how they wrap. A short pane has whole functions,
/// those that workers are in first. Of one that is too long even so, it has the stretch around a
/// worker.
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
  };

  enum class Extent : std::uint8_t {
    /// With no comments, which would tell a class where the flaw is.
    Code,
    CodeAndComments,
    /// As it is in its files, whatever the height.
    Source,
  };

  CodeLayout(const Listing& listing, const Occupants& occupants, qsizetype columns, double height,
             Extent extent);

  const std::vector<Row>& rows() const { return rows_; }
  double height() const { return rows_.empty() ? 0 : rows_.back().top + rowHeight; }
  bool cutsAFunction() const { return cutsAFunction_; }

 private:
  void place();
  void wrap(std::size_t index, double top);
  void keepWhatFits(double room, bool withComments);
  void show(const Listing::Function& function, bool isShown, bool withComments = false);
  void keepAround(std::size_t line, const Listing::Function& function, double room);

  const Listing& listing_;
  const std::vector<Listing::Line>& lines_;
  const Occupants& occupants_;
  qsizetype columns_;
  bool isOutline_;
  bool cutsAFunction_ = false;
  std::vector<bool> shown_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
