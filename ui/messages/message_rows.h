#pragma once

#include <vector>

#include "ui/model/document.h"

/// What a sequence diagram shows of a run, apart from how it is drawn.
namespace locklab::ui {

struct MessageRow {
  enum class Type : std::uint8_t {
    Request,
    Reply,
    Notification,
    /// Something that the worker does or suffers.
    WorkerNote,
    ServerNote,
    /// Tries of a poller that were all refused.
    Polls,
  };

  Type type;
  Event event;
  /// A fault kept the message from arriving.
  bool isLost = false;
  /// A partition keeps the request back, perhaps only for a while.
  bool isHeld = false;
  std::int32_t polls = 0;
};

/// The workers that get a lifeline: all of a few, else those of the last finding up to `at`, else
/// those of the first up to `end`. In order.
std::vector<WorkerId> castAt(const Document& run, Time at, Time end = Time::max());

/// The last `most` rows of the cast's up to `at`. It looks only so many events back, by default a
/// few milliseconds' work, so that a frame is not late.
std::vector<MessageRow> messagesUntil(const RunRecord& run, std::span<const WorkerId> cast, Time at,
                                      std::size_t most, std::size_t longestLookBack = 20'000);
/// The first `most` from `from` to `to`.
std::vector<MessageRow> messagesBetween(const RunRecord& run, std::span<const WorkerId> cast,
                                        Time from, Time to, std::size_t most);

}  // namespace locklab::ui
