#include "backends/zookeeper/session_ender.h"

#include <algorithm>
#include <utility>

namespace locklab {
namespace {

clientid_t seize(SessionSlot& slot) {
  slot.seized = true;
  clientid_t session{slot.id, {}};
  std::ranges::copy(slot.password, session.passwd);
  return session;
}

}  // namespace

SessionEnder::SessionEnder(EventLoop& loop, const std::string& address, SessionSlot& victim,
                           std::function<void()> onDone)
    : victim_(victim),
      onDone_(std::move(onDone)),
      session_(seize(victim)),
      handle_(loop, address, 10s, *this, &session_) {}

void SessionEnder::afterTurn(bool /*readFrame*/) {
  if (!handle_.isConnected() && !handle_.isExpired()) return;
  handle_.close(true);
  victim_.seized = false;
  std::exchange(onDone_, {})();
}

}  // namespace locklab
