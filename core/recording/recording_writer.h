#pragma once

#include <cstdio>
#include <span>

#include "core/history/run_header.h"
#include "core/recording/batch.h"
#include "core/recording/blocks.h"

namespace locklab {

/// Writes a `.locklab` file as the run goes, so that it opens however the writing ends.
///
/// A failure throws SystemError and leaves a file that was cut short. From then on `append` does
/// nothing, so that the run can wind down, and `finish` throws the same error.
class RecordingWriter {
 public:
  /// A file that is at `path` stays as it is until the first `append` or `finish`.
  RecordingWriter(const std::string& path, const RunHeader& header);
  /// Without `finish`, writes what it still has and keeps quiet about failure. If it was
  /// never appended to, it leaves `path` as it was.
  ~RecordingWriter();
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;

  /// The next events of the history, which is now whole up to `now`. There may be none.
  void append(std::span<const Event> events, Time now);
  /// Closes the file. `wall` is the report's.
  void finish(Duration wall);

 private:
  void writeHeader();
  void discard();
  void takeTextsUpTo(TextId last);
  void writeBatch();
  void write(std::string_view bytes);
  [[noreturn]] void fail(std::string_view cause);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  /// Until it has been written.
  std::string header_;
  bool isNew_ = false;
  std::string failure_;
  recording::BlockPacker packer_;
  recording::Batch batch_;
  Time writtenUntil_{};
  std::shared_ptr<const Texts> texts_;
  TextId lastText_{};
};

}  // namespace locklab
