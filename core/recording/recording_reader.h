#pragma once

#include <istream>
#include <span>

#include "core/history/run_header.h"
#include "core/recording/batch.h"
#include "core/recording/blocks.h"
#include "core/recording/event_check.h"
#include "core/recording/version_1/reader.h"

namespace locklab {

/// Reads a `.locklab` file a block at a time. Whatever the file holds, the header and the events
/// are safe to give to a RunRecord. The constructors and `next` throw InputError.
class RecordingReader {
 public:
  explicit RecordingReader(const std::string& path);
  /// `name` stands for the file in errors.
  RecordingReader(std::unique_ptr<std::istream> file, std::string name);

  const RunHeader& header() const { return header_; }

  /// The next events, valid until the next call; none at the end. The last is always RunEnded:
  /// for a file that was cut short, it and the ends of the open calls are made up here.
  std::span<const Event> next();
  /// The share of the file that has been read, from 0 to 1.
  double progress() const;

  /// Known once the last event has been read. The run's own time if the file does not say.
  Duration wall() const { return wall_; }
  /// Known once the last event has been read.
  bool cutShort() const { return check_.ending() == Ending::CutShort; }

 private:
  RunHeader readHeader();
  void readPreamble();
  void readBatch();
  void takeTexts();
  std::optional<std::string_view> readBlock();
  [[noreturn]] void refuse(std::string_view problem) const;
  [[noreturn]] void refuseAsDamaged(const std::exception& damage) const;

  std::string name_;
  std::unique_ptr<std::istream> file_;
  std::int64_t size_;
  recording::BlockUnpacker unpacker_;
  std::uint32_t version_ = 0;
  RunHeader header_;
  std::optional<recording::version1::Reader> version1_;
  /// For each id so far: whether a text begins there.
  std::vector<bool> isText_{true};
  recording::EventCheck check_;
  recording::Batch batch_;
  Duration wall_{};
};

/// Whether the file begins as a recording of any version does.
bool looksLikeRecording(const std::string& path);

}  // namespace locklab
