#include "backends/zookeeper/zookeeper_port.h"

#include <algorithm>
#include <list>
#include <utility>

#include "backends/loop/mailbox.h"
#include "backends/zookeeper/session_ender.h"

namespace locklab {
namespace {

Status statusOf(int code) {
  switch (code) {
    case ZOK: return Status::Ok;
    case ZNODEEXISTS:
    case ZBADVERSION:
    case ZNOTEMPTY: return Status::Refused;
    case ZNONODE: return Status::Missing;
    case ZSESSIONEXPIRED:
    case ZINVALIDSTATE: return Status::SessionExpired;
    case ZCONNECTIONLOSS:
    case ZOPERATIONTIMEOUT:
    case ZRUNTIMEINCONSISTENCY:
    case ZSESSIONMOVED:
    case ZCLOSING: return Status::ConnectionLost;
    default: return Status::Failed;
  }
}

std::string_view lastPart(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// A run's znode is its registration, and its heartbeat an ephemeral child of that.
Call plainFormOf(const Call& call) {
  switch (call.op) {
    case Op::KeepRunAlive: return {Op::ZkCreate, {Object::Alive}, 1};
    case Op::IsRunAlive: return {Op::ZkGet, {Object::Alive}};
    case Op::ListRuns: return {Op::ZkList, {Object::Lab}};
    default: return call;
  }
}

void ignoreOutcome(int /*code*/, const void* /*unused*/) {}

class ZooKeeperPort final : public Port, ZkHandle::Owner {
 public:
  ZooKeeperPort(EventLoop& loop, PortSettings settings, PortListener& listener)
      : loop_(loop), settings_(std::move(settings)), mailbox_(loop, listener) {}

  void send(Ticket ticket, const Call& call) override {
    if (call.op == Op::ZkEndSession) return endSession(ticket, call.name.id.worker);
    if (!handle_ || handle_->get() == nullptr) {
      handle_.emplace(loop_, settings_.address().host, settings_.sessionTimeout,
                      static_cast<Owner&>(*this));
      handle_->logIn(settings_.address());
    }
    if (handle_->get() == nullptr) {
      return mailbox_.put(ticket, failure(Status::ConnectionLost, "no such host"));
    }
    begin({ticket, plainFormOf(call)});
    handle_->awaitNext();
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
  /// A fenced call takes two trips: a read, then a set of the version that was read.
  struct Sent {
    Ticket ticket;
    Call call;
    std::optional<std::int32_t> version{};
    /// Where a multi's results go.
    std::unique_ptr<std::array<zoo_op_result_t, 2>> results{};
  };

  void begin(Sent sent) {
    if (const int code = request(sent_.emplace_back(std::move(sent))); code != ZOK) {
      mailbox_.put(sent_.back().ticket, replyTo(sent_.back().call, code));
      sent_.pop_back();
    }
  }

  static ZooKeeperPort& of(const void* self) {
    return *const_cast<ZooKeeperPort*>(static_cast<const ZooKeeperPort*>(self));
  }

  static Reply replyTo(const Call& call, int code) {
    Reply reply{statusOf(code), call.name};
    if (!reply.answered())
      reply.enclose({.error = zerror(code), .denied = code == ZNOAUTH || code == ZAUTHFAILED});
    return reply;
  }

  /// With a login, only that may touch the run's znodes. The top one is for everybody's runs.
  ACL_vector* rightsTo(const Name& name) const {
    const Address& address = settings_.address();
    const bool isOpen = address.user.empty() || (name.object == Object::Lab && !address.isPrivate);
    return isOpen ? &ZOO_OPEN_ACL_UNSAFE : &ZOO_CREATOR_ALL_ACL;
  }

  /// Sends what must come just before the call. A session's requests are carried out in order.
  void prepareFor(const Call& call, const std::string& path) const {
    const Address& address = settings_.address();
    // A new server lets anyone write anywhere.
    if (address.isPrivate && call.op == Op::ZkCreate && call.name.object == Object::Lab) {
      for (const char* open : {"/", "/zookeeper", "/zookeeper/quota"})
        zoo_aset_acl(handle_->get(), open, -1, &ZOO_CREATOR_ALL_ACL, ignoreOutcome, nullptr);
    }
    // A member of an ensemble may be behind. The locks allow for that, but the stock and the lab's
    // own look must be current.
    const bool reads = call.op == Op::ZkGet || call.op == Op::ZkList || call.token != 0;
    if (reads && settings_.owner == WorkerId::None && !address.isPrivate && !isStandalone_)
      zoo_async(handle_->get(), path.c_str(), [](int, const char*, const void*) {}, nullptr);
  }

  int request(Sent& sent) {
    // Given an expired handle, the library's multi reports a marshalling error.
    if (handle_->isExpired()) return ZINVALIDSTATE;
    const Call& call = sent.call;
    zhandle_t* zk = handle_->get();
    const std::string path = znodePath(settings_.runId, call.name, call.op != Op::ZkCreate);
    const std::string content = contentOf(call);
    const int size = static_cast<int>(content.size());
    prepareFor(call, path);
    if (call.token != 0) {
      return sent.version
                 ? zoo_aset(zk, path.c_str(), content.data(), size, *sent.version, onStat, this)
                 : zoo_aget(zk, path.c_str(), 0, onData, this);
    }
    switch (call.op) {
      case Op::ZkHandOver: {
        std::array<zoo_op_t, 2> both{};
        zoo_set_op_init(both.data(), path.c_str(), "", 0, -1, nullptr);
        zoo_delete_op_init(&both[1], path.c_str(), -1);
        sent.results = std::make_unique<std::array<zoo_op_result_t, 2>>();
        return zoo_amulti(zk, 2, both.data(), sent.results->data(), onDone, this);
      }
      case Op::ZkWatchExists: return zoo_aexists(zk, path.c_str(), 1, onStat, this);
      case Op::ZkCreate: {
        const int mode = (call.value != 0 ? ZOO_EPHEMERAL : 0) |
                         (call.name.object == Object::Place ? ZOO_SEQUENCE : 0);
        return zoo_acreate2(zk, path.c_str(), content.data(), size, rightsTo(call.name), mode,
                            onCreated, this);
      }
      case Op::ZkGet:
      case Op::ZkWatch:
        return zoo_aget(zk, path.c_str(), call.op == Op::ZkWatch ? 1 : 0, onData, this);
      case Op::ZkList: return zoo_aget_children(zk, path.c_str(), 0, onChildren, this);
      case Op::ZkSet: return zoo_aset(zk, path.c_str(), content.data(), size, -1, onStat, this);
      case Op::ZkDelete: return zoo_adelete(zk, path.c_str(), -1, onDone, this);
      default: return zoo_aexists(zk, path.c_str(), 0, onStat, this);
    }
  }

  /// Answers the oldest call, since a session's calls complete in order. `fill` adds the result.
  template <class Fill>
  void complete(int code, Fill fill) {
    Sent sent = std::move(sent_.front());
    sent_.pop_front();
    Reply reply = replyTo(sent.call, code);
    if (reply.ok()) fill(reply);
    heard_ = true;
    if (sent.call.token != 0 && needsAnotherTrip(sent, reply))
      return again_.push_back(std::move(sent));
    mailbox_.put(sent.ticket, std::move(reply));
  }

  bool needsAnotherTrip(Sent& sent, Reply& reply) const {
    if (std::exchange(sent.version, {})) {
      reply.value = sent.call.value;
      return reply.status == Status::Refused;
    }
    if (reply.ok() && reply.token > sent.call.token) reply.status = Status::Fenced;
    const bool reads = sent.call.op == Op::ZkGet;
    if (!reply.ok() || (reads && reply.token == sent.call.token)) return false;
    if (reads) sent.call.value = reply.value;
    sent.version = versionRead_;
    return true;
  }

  static void onDone(int code, const void* self) {
    of(self).complete(code, [](Reply&) {});
  }
  static void onStat(int code, const Stat* /*stat*/, const void* self) { onDone(code, self); }
  static void onCreated(int code, const char* path, const Stat* stat, const void* self) {
    of(self).complete(code, [&](Reply& reply) {
      reply.token = stat->czxid;
      if (reply.name.object == Object::Place) reply.name = parsePlace(lastPart(path));
    });
  }
  static void onData(int code, const char* data, int size, const Stat* stat, const void* self) {
    of(self).complete(code, [&](Reply& reply) {
      reply.value = stat->ephemeralOwner != 0 ? 1 : 0;
      reply.token = stat->czxid;
      of(self).versionRead_ = stat->version;
      of(self).isStandalone_ = !isFromAnEnsemble(stat->czxid);
      readContent(reply, {data, static_cast<std::size_t>(std::max(size, 0))});
    });
  }
  static void onChildren(int code, const String_vector* children, const void* self) {
    of(self).complete(code, [&](Reply& reply) {
      if (reply.name.object == Object::Lab) {
        reply.enclose({.runs = {children->data, children->data + children->count}});
        return;
      }
      std::vector<Name> places;
      places.reserve(children->count);
      for (const char* child : std::span(children->data, children->count)) {
        if (const Name place = parsePlace(child); place.sequence >= 0) places.push_back(place);
      }
      std::ranges::sort(places, {}, &Name::sequence);
      reply.enclose({.children = std::move(places)});
    });
  }

  void onEvent(int type, int state, std::string_view path) override {
    heard_ = true;
    if (type == ZOO_DELETED_EVENT || type == ZOO_CHANGED_EVENT || type == ZOO_CREATED_EVENT) {
      const Name place = parsePlace(lastPart(path));
      mailbox_.put(Event{.kind = Kind::WatchFired}
                       .about(place.sequence >= 0 ? place : Name{Object::Lock})
                       .with(type == ZOO_DELETED_EVENT   ? WatchCause::Deleted
                             : type == ZOO_CHANGED_EVENT ? WatchCause::Changed
                                                         : WatchCause::Created));
    } else if (type == ZOO_SESSION_EVENT && state == ZOO_EXPIRED_SESSION_STATE) {
      mailbox_.put({.kind = Kind::SessionLost});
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
    mailbox_.put({.value = zoo_recv_timeout(handle_->get()),
                  .kind = isNew ? Kind::SessionOpened : Kind::Heartbeat});
  }

  void afterTurn(bool readFrame) override {
    // The library keeps the answers to its pings to itself: they are the frames left over.
    if (!std::exchange(heard_, false) && readFrame) mailbox_.put({.kind = Kind::Heartbeat});
    if (!again_.empty()) {
      for (Sent& sent : std::exchange(again_, {})) begin(std::move(sent));
      handle_->awaitNext();
    }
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
  /// To be sent on once the library has returned.
  std::vector<Sent> again_;
  std::int32_t versionRead_ = 0;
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
