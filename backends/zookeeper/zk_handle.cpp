#include "backends/zookeeper/zk_handle.h"

#include <netinet/tcp.h>

#include <algorithm>
#include <mutex>
#include <utility>

namespace locklab {

using Ready = SocketWatch::Ready;

ZkHandle::ZkHandle(EventLoop& loop, const std::string& address, Duration timeout, Owner& owner,
                   const clientid_t* session)
    : owner_(owner),
      watch_(
          loop,
          [this](Ready what) { serve(what == Ready::ToRead ? ZOOKEEPER_READ : ZOOKEEPER_WRITE); }),
      timers_(loop) {
  static std::once_flag silenced;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): 0 turns the log off.
  std::call_once(silenced, [] { zoo_set_debug_level(ZooLogLevel{}); });

  const auto onEvent = [](zhandle_t*, int type, int state, const char* path, void* context) {
    static_cast<Owner*>(context)->onEvent(type, state, path != nullptr ? path : "");
  };
  handle_ = zookeeper_init(address.c_str(), onEvent, toMilliseconds(timeout), session, &owner,
                           ZOO_NO_LOG_CLIENTENV);
  if (handle_ == nullptr) return;
  // By default the library resolves the address again on every turn.
  zoo_set_servers_resolution_delay(handle_, -1);
  // Not at once, since the owner may not be ready for events.
  wakeIn(0s);
}

void ZkHandle::logIn(const Address& address) {
  if (handle_ == nullptr || address.user.empty()) return;
  const std::string login = address.user + ':' + address.password;
  zoo_add_auth(handle_, "digest", login.data(), static_cast<int>(login.size()), nullptr, nullptr);
}

ZkHandle::~ZkHandle() {
  release(SHUT_RDWR);
}

void ZkHandle::close(bool waitForServer) {
  release(waitForServer ? std::nullopt : std::optional{SHUT_RD});
}

// zookeeper_close always tries to say goodbye and then to hear the answer. Shutting the socket
// stops either or both.
void ZkHandle::release(std::optional<int> shutdownHow) {
  if (handle_ == nullptr) return;
  watch_.forget();
  if (shutdownHow && isConnected()) shutdown(socket_, *shutdownHow);
  zookeeper_close(std::exchange(handle_, nullptr));
}

bool ZkHandle::isConnected() const {
  return handle_ != nullptr && zoo_state(handle_) == ZOO_CONNECTED_STATE;
}

bool ZkHandle::isExpired() const {
  return handle_ != nullptr && zoo_state(handle_) == ZOO_EXPIRED_SESSION_STATE;
}

// The library writes a request's length and then its body, and the server would wake for each.
void ZkHandle::send(const std::function<void()>& begin) {
  const auto cork = [this](int isOn) {
    if (isConnected()) setsockopt(socket_, IPPROTO_TCP, TCP_CORK, &isOn, sizeof isOn);
  };
  cork(1);
  begin();
  cork(0);
  // It may have begun a write, or closed the socket.
  awaitNext();
}

void ZkHandle::freeze(bool frozen) {
  frozen_ = frozen;
  handshakeDeadline_.reset();
  // Its first turn after that must look at the clock, and so gives up a long-silent socket unread.
  if (frozen) watch_.forget();
  if (!frozen) wakeIn(0s);
}

void ZkHandle::drop() const {
  if (isConnected()) shutdown(socket_, SHUT_RDWR);
}

void ZkHandle::serve(int events) {
  if (frozen_ || handle_ == nullptr) return;
  const bool wasConnected = isConnected();
  const bool processed = events != 0 && zookeeper_process(handle_, events) == ZOK;
  awaitNext();
  owner_.afterTurn(wasConnected && processed && events == ZOOKEEPER_READ);
}

void ZkHandle::awaitNext() {
  if (frozen_) return;
  if (!isConnected()) {
    // The library closes and opens sockets without saying so.
    watch_.forget();
    if (is_unrecoverable(handle_) != ZOK) return;
    if (!owner_.mayReconnect()) return wakeIn(2ms);
  }
  int interest = 0;
  timeval timeout{};
  if (zookeeper_interest(handle_, &socket_, &interest, &timeout) != ZOK) {
    watch_.forget();
    return wakeIn(1ms);
  }
  limitHandshake();
  // The library leaks a buffer if it is told to read before it has connected (ZOOKEEPER-5103), and
  // the loop may report a closed socket's readiness for the next one.
  if (zoo_state(handle_) == ZOO_CONNECTING_STATE) interest &= ~ZOOKEEPER_READ;
  if ((interest & ZOOKEEPER_READ) != 0) watch_.await(socket_, Ready::ToRead);
  if ((interest & ZOOKEEPER_WRITE) != 0) watch_.await(socket_, Ready::ToWrite);
  const Duration patience =
      std::chrono::seconds{timeout.tv_sec} + std::chrono::microseconds{timeout.tv_usec};
  // Left to itself, the library waits a sixtieth of the session timeout before it connects again.
  wakeIn(socket_ < 0 ? std::min<Duration>(patience, 20ms) : patience);
}

// A server that is starting can accept a connection and never answer it, and the library would
// wait for two thirds of the session timeout.
void ZkHandle::limitHandshake() {
  if (isConnected() || socket_ < 0) return handshakeDeadline_.reset();
  const Time now = EventLoop::now();
  if (!handshakeDeadline_) handshakeDeadline_ = now + handshakePatience_;
  if (now < *handshakeDeadline_) return wakeIn(*handshakeDeadline_ - now);
  shutdown(socket_, SHUT_RDWR);
  handshakeDeadline_.reset();
  // In case it is only a busy server.
  handshakePatience_ = std::min<Duration>(2 * handshakePatience_, 8s);
}

// Waking early is harmless, so a timer that is already set sooner is left alone.
void ZkHandle::wakeIn(Duration delay) {
  const Time due = EventLoop::now() + delay;
  if (due >= wakeAt_) return;
  wakeAt_ = due;
  timers_.after(delay, [this, due] {
    if (wakeAt_ != due) return;
    wakeAt_ = Time::max();
    serve(0);
  });
}

}  // namespace locklab
