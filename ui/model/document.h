#pragma once

#include <QString>

#include <memory>

#include "core/analysis/headline.h"
#include "core/formats/jepsen.h"

namespace locklab {
class RecordingReader;
}

namespace locklab::ui {

/// What can be shown and exported: a run of the lab's, or anyone's Jepsen history.
class Document : public RunRecord {
 public:
  /// About 3 GB of memory. A file may hold more, by what a run adds while it stops.
  static constexpr std::size_t mostLiveEvents = 50'000'000;
  static constexpr std::size_t mostEvents = 60'000'000;

  explicit Document(RunHeader header) : RunRecord(std::move(header)) {}
  explicit Document(JepsenHistory history);

  /// Reads a whole recording or Jepsen history. Throws InputError.
  static std::shared_ptr<Document> read(const std::string& path, const Progress& progress = {});
  /// Takes the reader's next events. False at its end. Throws InputError.
  bool readFrom(RecordingReader& reader);

  /// A Jepsen history has only waits and holds: no server, stock or scenario.
  bool isJepsen() const { return jepsen_.has_value(); }
  bool isFull() const { return history().size() >= mostLiveEvents; }
  bool isSimulated() const { return header().engine == "sim"; }
  bool showsOverlaps() const { return !jepsen_ || jepsen_->exclusion == Verdict::Violated; }
  /// A line of the event log.
  QString textOf(const Event& event) const;
  QString textOf(TextId text) const;
  QString laneName(WorkerId id) const;
  /// The scenario's title, or else its recipe.
  QString title() const;

  /// `state` is the state at `time`.
  Headline headlineAt(Time time, const State& state) const;
  std::vector<Finding> findings() const;

  Duration wall{};
  /// The file that it was read from, if any.
  std::string source;

 private:
  std::optional<JepsenHistory> jepsen_;
};

}  // namespace locklab::ui
