#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace locklab {

/// What a worker writes into a key or a znode to mark it as its own: "w3-17". Each take of a
/// request has one, and the request goes by that of its first.
struct RequestId {
  WorkerId worker = WorkerId::None;
  std::uint32_t serial = 0;

  bool operator==(const RequestId&) const = default;
};

std::string toText(RequestId id);
/// The first request id that stands in `text` as a word, other than `except`. With none, the
/// result has no worker.
RequestId findRequestId(std::string_view text, RequestId except = {});

}  // namespace locklab
