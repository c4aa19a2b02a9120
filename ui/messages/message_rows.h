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
/// those of the first. In order.
std::vector<WorkerId> castAt(const Document& run, Time at);

/// The last `most` rows of the cast's up to `at`. It looks only so far back.
std::vector<MessageRow> messagesUntil(const RunRecord& run, std::span<const WorkerId> cast, Time at,
                                      std::size_t most);
/// The first `most` from `from` to `to`.
std::vector<MessageRow> messagesBetween(const RunRecord& run, std::span<const WorkerId> cast,
                                        Time from, Time to, std::size_t most);

}  // namespace locklab::ui
