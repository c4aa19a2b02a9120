#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "core/history/event.h"

namespace locklab {

/// What has become of one item on a server. Its texts last only for the call that it is given to.
struct Change {
  /// With the run's prefix.
  std::string_view key;
  Form form{};
  /// Of a hash, set or sorted set.
  std::optional<std::string_view> member{};
  /// Why it has gone. If it has, the members below say nothing.
  std::optional<Removal> removal{};
  std::string_view content{};
  Lease lease = Lease::None;
  /// What is left of a TTL.
  Duration ttl{};
  /// Of a sorted set's member: how far off its score is, as milliseconds on the server's clock.
  std::optional<Duration> untilScore{};
  /// The session or the connection that it goes with, or 0.
  std::int64_t session = 0;
  std::int32_t version = 0;
};

using OnChange = std::function<void(const Change&)>;

}  // namespace locklab
