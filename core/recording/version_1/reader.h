#pragma once

#include <string_view>
#include <vector>

#include "core/history/run_header.h"
#include "core/recording/batch.h"
#include "core/recording/version_1/old_event.h"

namespace locklab::recording::version1 {

/// Works out what the header of version 1 does not say.
void completeHeader(RunHeader& header);

/// Turns the blocks of version 1 into today's events, one for one.
class Reader {
 public:
  /// It adds to the header's texts.
  explicit Reader(const RunHeader& header)
      : lock_(header.lock), texts_(header.texts), openCalls_(header.scenario.workerCount) {}

  /// Replaces `batch`, whose events are yet to be checked. Throws Damage.
  void decodeBatch(std::string_view content, Batch& batch);

 private:
  void upgrade(OldEvent& event);
  void pair(OldEvent& call);

  LockDesign lock_;
  std::shared_ptr<Texts> texts_;
  std::vector<std::vector<OldEvent>> openCalls_;
  std::uint32_t calls_ = 0;
};

}  // namespace locklab::recording::version1
