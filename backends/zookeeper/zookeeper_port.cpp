#include "backends/zookeeper/zookeeper_port.h"

#include <algorithm>
#include <list>
#include <utility>

#include "backends/loop/mailbox.h"
#include "backends/zookeeper/session_ender.h"

namespace locklab {
namespace {

Reply replyOf(int code) {
  switch (code) {
    case ZOK: return {Status::Ok, ZkAnswer{}};
    case ZNONODE: return {Status::Missing, ZkAnswer{"NoNode"}};
    case ZNODEEXISTS: return {Status::Refused, ZkAnswer{"NodeExists"}};
    case ZBADVERSION: return {Status::Refused, ZkAnswer{"BadVersion"}};
    case ZNOTEMPTY: return {Status::Refused, ZkAnswer{"NotEmpty"}};
    case ZNOCHILDRENFOREPHEMERALS: return {Status::Refused, ZkAnswer{"NoChildrenForEphemerals"}};
    case ZSESSIONEXPIRED:
    case ZINVALIDSTATE: return failure(Status::SessionExpired, zerror(code));
    case ZCONNECTIONLOSS:
    case ZOPERATIONTIMEOUT:
    case ZRUNTIMEINCONSISTENCY:
    case ZSESSIONMOVED:
    case ZCLOSING: return failure(Status::ConnectionLost, zerror(code));
    default: return failure(Status::Failed, zerror(code), code == ZNOAUTH || code == ZAUTHFAILED);
  }
}

int modeOf(const ZkRequest& create) {
  return (create.isEphemeral ? ZOO_EPHEMERAL : 0) | (create.isSequential ? ZOO_SEQUENCE : 0);
}

std::optional<WatchCause> causeOf(int event) {
  if (event == ZOO_DELETED_EVENT) return WatchCause::Deleted;
  if (event == ZOO_CHANGED_EVENT) return WatchCause::Changed;
  if (event == ZOO_CREATED_EVENT) return WatchCause::Created;
  return event == ZOO_CHILD_EVENT ? std::optional{WatchCause::ChildrenChanged} : std::nullopt;
}

void ignoreOutcome(int /*code*/, const void* /*unused*/) {}

class ZooKeeperPort final : public Port, ZkHandle::Owner {
 public:
  ZooKeeperPort(EventLoop& loop, PortSettings settings, PortListener& listener)
      : loop_(loop), settings_(std::move(settings)), mailbox_(loop, listener) {}

  void send(Ticket ticket, const Command& command) override {
    if (const auto* ending = std::get_if<EndSession>(&command))
      return endSession(ticket, ending->worker);
    if (!handle_ || handle_->get() == nullptr) {
      handle_.emplace(loop_, settings_.address().host, settings_.sessionTimeout,
                      static_cast<Owner&>(*this));
      handle_->logIn(settings_.address());
    }
    if (handle_->get() == nullptr) {
      return mailbox_.put(ticket, failure(Status::ConnectionLost, "no such host"));
    }
    sent_.push_back({ticket});
    handle_->send([&] {
      if (const int code = begin(command); code != ZOK) {
        mailbox_.put(ticket, replyOf(code));
        sent_.pop_back();
      }
    });
    mailbox_.deliverSoon();
  }

  void freeze(bool frozen) override {
    if (handle_) handle_->freeze(frozen);
  }

  void drop() override {
    if (handle_) handle_->drop();
  }

  void renewSession() override {
    // This may be called from the handle's own turn, which touches nothing after it.
    if (handle_ && handle_->isExpired()) handle_.reset();
  }

  void close() override {
    if (handle_) handle_->close(false);
  }

 private:
  struct Sent {
    Ticket ticket;
    /// Where a multi's results go.
    std::vector<zoo_op_result_t> results{};
  };

  static ZooKeeperPort& of(const void* self) {
    return *const_cast<ZooKeeperPort*>(static_cast<const ZooKeeperPort*>(self));
  }

  /// With a login, only that may touch the run's znodes. The top one is for everybody's runs.
  ACL_vector* rightsTo(std::string_view path) const {
    const Address& address = settings_.address();
    const bool isOpen = address.user.empty() || (path.rfind('/') == 0 && !address.isPrivate);
    return isOpen ? &ZOO_OPEN_ACL_UNSAFE : &ZOO_CREATOR_ALL_ACL;
  }

  /// Sends what must come just before the request. A session's requests are carried out in order.
  void prepareFor(const ZkRequest& request) const {
    const Address& address = settings_.address();
    // A new server lets anyone write anywhere.
    if (address.isPrivate && request.verb == ZkVerb::Create && request.path.rfind('/') == 0) {
      for (const char* open : {"/", "/zookeeper", "/zookeeper/quota"})
        zoo_aset_acl(handle_->get(), open, -1, &ZOO_CREATOR_ALL_ACL, ignoreOutcome, nullptr);
    }
    // A member of an ensemble may be behind. The locks allow for that, but the stock and the lab's
    // own look must be current.
    const bool reads = request.verb == ZkVerb::Get || request.verb == ZkVerb::Children;
    if (reads && settings_.owner == WorkerId::None && !address.isPrivate && !isStandalone_)
      zoo_async(
          handle_->get(), request.path.c_str(), [](int, const char*, const void*) {}, nullptr);
  }

  int begin(const Command& command) {
    // Given an expired handle, the library's multi reports a marshalling error.
    if (handle_->isExpired()) return ZINVALIDSTATE;
    if (const auto* request = std::get_if<ZkRequest>(&command)) return begin(*request);
    if (const auto* multi = std::get_if<ZkMulti>(&command)) return begin(*multi);
    return zoo_aexists(handle_->get(), "/", 0, onStat, this);
  }

  int begin(const ZkRequest& request) {
    prepareFor(request);
    zhandle_t* zk = handle_->get();
    const char* path = request.path.c_str();
    const int size = static_cast<int>(request.data.size());
    const int watch = request.watches ? 1 : 0;
    switch (request.verb) {
      case ZkVerb::Create:
        return zoo_acreate2(zk, path, request.data.data(), size, rightsTo(path), modeOf(request),
                            onCreated, this);
      case ZkVerb::Get: return zoo_aget(zk, path, watch, onData, this);
      case ZkVerb::Exists: return zoo_aexists(zk, path, watch, onStat, this);
      case ZkVerb::Children: return zoo_aget_children(zk, path, watch, onChildren, this);
      case ZkVerb::Set:
        return zoo_aset(zk, path, request.data.data(), size, request.version, onStat, this);
      case ZkVerb::Delete: break;
    }
    return zoo_adelete(zk, path, request.version, onDone, this);
  }

  int begin(const ZkMulti& multi) {
    std::vector<zoo_op_t> operations;
    for (const ZkRequest& request : multi.requests) {
      zoo_op_t* operation = &operations.emplace_back();
      const char* path = request.path.c_str();
      const int size = static_cast<int>(request.data.size());
      if (request.verb == ZkVerb::Create) {
        zoo_create_op_init(operation, path, request.data.data(), size, rightsTo(path),
                           modeOf(request), nullptr, 0);
      } else if (request.verb == ZkVerb::Set) {
        zoo_set_op_init(operation, path, request.data.data(), size, request.version, nullptr);
      } else {
        zoo_delete_op_init(operation, path, request.version);
      }
    }
    sent_.back().results.resize(operations.size());
    return zoo_amulti(handle_->get(), static_cast<int>(operations.size()), operations.data(),
                      sent_.back().results.data(), onDone, this);
  }

  /// Answers the oldest call, since a session's calls complete in order. `fill` adds the result.
  template <class Fill>
  void complete(int code, const Stat* stat, Fill fill) {
    Reply reply = replyOf(code);
    if (reply && stat != nullptr) {
      std::get<ZkAnswer>(*reply.answer.get()).stat = {stat->czxid, stat->ephemeralOwner,
                                                      stat->version, stat->numChildren};
      // The root is older than any election.
      if (stat->czxid != 0) isStandalone_ = !isFromAnEnsemble(stat->czxid);
    }
    if (reply) fill(std::get<ZkAnswer>(*reply.answer.get()));
    heard_ = true;
    mailbox_.put(sent_.front().ticket, std::move(reply));
    sent_.pop_front();
  }

  static void onDone(int code, const void* self) { onStat(code, nullptr, self); }

  static void onStat(int code, const Stat* stat, const void* self) {
    of(self).complete(code, stat, [](ZkAnswer&) {});
  }

  static void onCreated(int code, const char* path, const Stat* stat, const void* self) {
    of(self).complete(code, stat, [&](ZkAnswer& answer) { answer.text = path; });
  }

  static void onData(int code, const char* data, int size, const Stat* stat, const void* self) {
    of(self).complete(code, stat, [&](ZkAnswer& answer) {
      answer.text = std::string_view{data, static_cast<std::size_t>(std::max(size, 0))};
    });
  }

  static void onChildren(int code, const String_vector* children, const void* self) {
    of(self).complete(code, nullptr, [&](ZkAnswer& answer) {
      std::string names;
      for (const char* child : std::span(children->data, children->count))
        names.append(child) += '/';
      answer.names = std::make_shared<const std::string>(std::move(names));
      answer.stat.children = children->count;
    });
  }

  void onEvent(int type, int state, std::string_view path) override {
    heard_ = true;
    if (const auto cause = causeOf(type)) {
      mailbox_.put({Notice::Type::WatchFired, *cause, std::string{path}});
    } else if (type == ZOO_SESSION_EVENT && state == ZOO_EXPIRED_SESSION_STATE) {
      mailbox_.put({Notice::Type::SessionLost});
    } else if (type == ZOO_SESSION_EVENT && state == ZOO_CONNECTED_STATE) {
      onConnected();
    }
  }

  void onConnected() {
    SessionSlot* slot = ownSlot();
    if (slot == nullptr) return;
    const clientid_t* session = zoo_client_id(handle_->get());
    std::ranges::copy(session->passwd, slot->password.begin());
    const bool isNew = slot->id.exchange(session->client_id) != session->client_id;
    mailbox_.put({.type = isNew ? Notice::Type::SessionOpened : Notice::Type::Heartbeat,
                  .session = session->client_id,
                  .timeout = 1ms * zoo_recv_timeout(handle_->get())});
  }

  void afterTurn(bool readFrame) override {
    // The library keeps the answers to its pings to itself: they are the frames left over.
    if (!std::exchange(heard_, false) && readFrame) mailbox_.put({Notice::Type::Heartbeat});
    mailbox_.deliver();
  }

  SessionSlot* ownSlot() const {
    return settings_.owner == WorkerId::None ? nullptr
                                             : &settings_.sessions[indexOf(settings_.owner)];
  }

  bool mayReconnect() const override { return ownSlot() == nullptr || !ownSlot()->seized; }

  void endSession(Ticket ticket, WorkerId victim) {
    enders_.remove_if([](const SessionEnder& ender) { return ender.isDone(); });
    enders_.emplace_back(loop_, settings_.address().host, settings_.sessions[indexOf(victim)],
                         [this, ticket] {
                           mailbox_.put(ticket, {});
                           mailbox_.deliverSoon();
                         });
  }

  EventLoop& loop_;
  PortSettings settings_;
  Mailbox mailbox_;
  std::deque<Sent> sent_;
  /// Once a znode has shown that. An address does not: one name can stand for an ensemble.
  bool isStandalone_ = false;
  bool heard_ = false;
  std::list<SessionEnder> enders_;
  // Last, since closing it completes the calls in `sent_`.
  std::optional<ZkHandle> handle_;
};

}  // namespace

std::unique_ptr<Port> openZooKeeper(EventLoop& loop, PortSettings settings,
                                    PortListener& listener) {
  return std::make_unique<ZooKeeperPort>(loop, std::move(settings), listener);
}

}  // namespace locklab
