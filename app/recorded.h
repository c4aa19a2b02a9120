#pragma once

#include <optional>

#include "core/recording/recording_writer.h"
#include "core/run/audience.h"

namespace locklab {

/// Writes a run to a file on its way to another audience. If the writing fails in mid-run, as on
/// a full disk, the run goes on.
class Recorded final : public Audience {
 public:
  /// With an empty path, nothing is written. If the file is `required`, a run whose file cannot
  /// be made does not begin.
  Recorded(Audience& audience, std::string path, bool required)
      : audience_(audience), path_(std::move(path)), required_(required) {}

  /// Closes the file. Throws SystemError if any of it was not written.
  void finish(Duration wall);

  void begin(const RunHeader& header) override;
  void show(std::span<const Event> events, Time now) override;
  bool readsTexts() const override { return !path_.empty() || audience_.readsTexts(); }
  bool wantsStop() override { return audience_.wantsStop(); }
  bool canClick() const override { return audience_.canClick(); }
  std::vector<Fault> takeClicks(Time now) override { return audience_.takeClicks(now); }
  Time nextClickAt() override { return audience_.nextClickAt(); }

 private:
  Audience& audience_;
  std::string path_;
  bool required_;
  bool hasBegun_ = false;
  std::optional<RecordingWriter> writer_;
  std::string failure_;
};

}  // namespace locklab
