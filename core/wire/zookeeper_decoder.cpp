#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "core/wire/decoder.h"
#include "core/wire/jute.h"

namespace locklab::wire {
namespace {

constexpr std::size_t lengthSize = 4;
// In place of a call's own number.
constexpr std::int32_t notificationXid = -1;
constexpr std::int32_t pingXid = -2;
constexpr std::int32_t authXid = -4;
constexpr std::size_t longestKept = 256;

void putNumber(std::string& bytes, std::int64_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
}

void putText(std::string& bytes, std::string_view text) {
  putNumber(bytes, std::ssize(text));
  bytes += text;
}

std::string loginAs(const Address& server) {
  std::string body;
  for (const std::int32_t number : {authXid, std::to_underlying(OpCode::Auth), 0})
    putNumber(body, number);
  putText(body, "digest");
  putText(body, server.user + ":" + server.password);
  std::string packet;
  putText(packet, body);
  return packet;
}

std::string_view keptOf(Jute& body) {
  return body.text().substr(0, longestKept);
}

std::optional<ZkRequest> readZkRequest(OpCode code, Jute& body) {
  const auto begin = [&](ZkVerb verb) { return ZkRequest{verb, pool::String{keptOf(body)}}; };
  const auto look = [&](ZkVerb verb) {
    ZkRequest request = begin(verb);
    request.watches = body.number<std::uint8_t>() != 0;
    return request;
  };
  if (code == OpCode::Exists) return look(ZkVerb::Exists);
  if (code == OpCode::GetData) return look(ZkVerb::Get);
  if (code == OpCode::GetChildren || code == OpCode::GetChildren2) return look(ZkVerb::Children);
  if (code == OpCode::Delete || code == OpCode::SetData) {
    ZkRequest request = begin(code == OpCode::Delete ? ZkVerb::Delete : ZkVerb::Set);
    if (code == OpCode::SetData) request.data = keptOf(body);
    request.version = body.number<std::int32_t>();
    return request;
  }
  if (!creates(code)) return {};
  ZkRequest request = begin(ZkVerb::Create);
  request.data = keptOf(body);
  body.skipRights();
  const auto mode = body.number<std::int32_t>();
  request.isEphemeral = mode == 1 || mode == 3;
  request.isSequential = mode == 2 || mode == 3;
  request.isContainer = code == OpCode::CreateContainer;
  return request;
}

ZkMulti readMulti(Jute& body) {
  constexpr std::size_t mostKept = 16;
  ZkMulti multi;
  while (multi.requests.size() < mostKept && !body.isAtEnd()) {
    const auto code = body.number<OpCode>();
    body.number<std::uint8_t>();  // Whether this is the end,
    body.number<std::int32_t>();  // and an error, which only a reply has.
    // A check is laid out as a delete is.
    std::optional<ZkRequest> step =
        readZkRequest(code == OpCode::Check ? OpCode::Delete : code, body);
    if (!step) break;
    if (code == OpCode::Check) step->verb = ZkVerb::Exists;
    multi.requests.push_back(std::move(*step));
  }
  return multi;
}

Command readCall(OpCode code, Jute& body) {
  if (std::optional<ZkRequest> request = readZkRequest(code, body)) return std::move(*request);
  const auto other = [&](const char* verb) { return OtherZkCall{verb, std::string{keptOf(body)}}; };
  switch (code) {
    case OpCode::Multi: return readMulti(body);
    case OpCode::Sync: return other("sync");
    case OpCode::CheckWatches: return other("checkWatches");
    case OpCode::RemoveWatches: return other("removeWatches");
    case OpCode::AddWatch: return other("addWatch");
    case OpCode::CloseSession: return OtherZkCall{"closeSession"};
    default: return OtherZkCall{fmt::format("op{}", std::to_underlying(code))};
  }
}

Reply refusalOf(std::int32_t error) {
  switch (error) {
    case -101: return {Status::Missing, ZkAnswer{"NoNode"}};
    case -103: return {Status::Refused, ZkAnswer{"BadVersion"}};
    case -108: return {Status::Refused, ZkAnswer{"NoChildrenForEphemerals"}};
    case -110: return {Status::Refused, ZkAnswer{"NodeExists"}};
    case -111: return {Status::Refused, ZkAnswer{"NotEmpty"}};
    case -112: return {Status::SessionExpired};
    case -121: return {Status::Missing, ZkAnswer{"NoWatcher"}};
    default: return {Status::Refused, ZkAnswer{fmt::format("Error{}", error)}};
  }
}

// A multi that has failed says so only in its steps.
Reply readMultisReply(Jute& body) {
  while (body.number<OpCode>() == OpCode::Error && body.number<std::uint8_t>() == 0) {
    body.number<std::int32_t>();
    if (const auto error = body.number<std::int32_t>(); error != 0) return refusalOf(error);
  }
  return {Status::Ok, ZkAnswer{}};
}

Reply readZkReply(OpCode code, Jute& body) {
  if (code == OpCode::Multi) return readMultisReply(body);
  ZkAnswer answer;
  if (creates(code) || code == OpCode::GetData) answer.text = keptOf(body);
  if (code == OpCode::GetChildren || code == OpCode::GetChildren2) {
    answer.stat.children = body.number<std::int32_t>();
    std::string names;
    for (auto left = answer.stat.children; left > 0 && names.size() < longestKept; --left)
      names.append(keptOf(body)) += '/';
    answer.names = std::make_shared<const std::string>(std::move(names));
  }
  return {Status::Ok, std::move(answer)};
}

Notice readGreeting(Jute& body) {
  body.number<std::int32_t>();  // The protocol's version.
  const Duration timeout = 1ms * body.number<std::int32_t>();
  if (timeout <= 0s) return {Notice::Type::SessionLost};
  const auto session = body.number<std::int64_t>();
  return {.type = Notice::Type::SessionOpened,
          .message = std::string{keptOf(body)},
          .session = session,
          .timeout = timeout};
}

std::optional<Notice> readNotification(Jute& body) {
  using enum WatchCause;
  constexpr std::array causes{Created, Deleted, Changed, ChildrenChanged};
  const std::uint32_t type = body.number<std::uint32_t>() - 1;
  body.number<std::int32_t>();  // The session's state.
  if (type >= causes.size()) return {};
  return Notice{Notice::Type::WatchFired, causes[type], std::string{keptOf(body)}};
}

/// Cuts one direction of a connection into packets.
struct Framer {
  /// 0 if the packet is not whole yet. After one that is too long, all that has come.
  std::size_t sizeOf(std::string_view bytes) {
    if (!isOpaque && bytes.size() < lengthSize) return 0;
    const std::size_t size = lengthSize + Jute{bytes}.number<std::uint32_t>();
    isOpaque = isOpaque || size > longestMessage;
    return isOpaque ? bytes.size() : size <= bytes.size() ? size : 0;
  }

  bool isOpaque = false;
  bool hasBegun = false;
};

class ZooKeeperDecoder final : public Decoder {
 public:
  explicit ZooKeeperDecoder(const Address& server) : login_(loginAs(server)) {}

  FromClient readRequest(std::string_view bytes) override {
    read_.reset();
    const std::size_t size = requests_.sizeOf(bytes);
    if (size == 0 || requests_.isOpaque || !requests_.hasBegun) return {size};
    Jute body{bytes.substr(lengthSize, size - lengthSize)};
    const auto xid = body.number<std::int32_t>();
    if (xid < 0) return {size};
    read_ = {xid, body.number<OpCode>()};
    return {size, readCall(read_->code, body)};
  }

  void forward(std::string_view request, Ticket ticket, std::string& toServer) override {
    toServer += request;
    if (!std::exchange(requests_.hasBegun, true) && !requests_.isOpaque) {
      toServer += login_;
      isLoginDue_ = true;
    }
    if (read_ && !replies_.isOpaque) due_.push_back({read_->xid, read_->code, ticket});
  }

  FromServer readReply(std::string_view bytes) override {
    const std::size_t size = replies_.sizeOf(bytes);
    if (replies_.isOpaque) due_.clear();
    if (size == 0 || replies_.isOpaque) return {size};
    Jute body{bytes.substr(lengthSize, size - lengthSize)};
    if (!std::exchange(replies_.hasBegun, true))
      return {.size = size, .notice = readGreeting(body)};
    const auto xid = body.number<std::int32_t>();
    body.number<std::int64_t>();  // The server's zxid.
    const auto error = body.number<std::int32_t>();
    if (xid == notificationXid) return {.size = size, .notice = readNotification(body)};
    if (xid == pingXid) return {.size = size, .notice = Notice{Notice::Type::Heartbeat}};
    if (xid == authXid && std::exchange(isLoginDue_, false))
      return {.size = size, .replacement = ""};
    const auto found = std::ranges::find(due_, xid, &Due::xid);
    if (found == due_.end()) return {size};
    const Due due = *found;
    due_.erase(found);
    return {size, due.ticket, error != 0 ? refusalOf(error) : readZkReply(due.code, body)};
  }

  std::size_t unanswered() const override { return due_.size(); }

 private:
  struct Due {
    std::int32_t xid;
    OpCode code;
    Ticket ticket{};
  };

  std::string login_;
  Framer requests_;
  Framer replies_;
  std::optional<Due> read_;
  std::deque<Due> due_;
  bool isLoginDue_ = false;
};

}  // namespace

std::unique_ptr<Decoder> decodeZooKeeper(const Address& server) {
  return std::make_unique<ZooKeeperDecoder>(server);
}

}  // namespace locklab::wire
