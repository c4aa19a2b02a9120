#include <utility>

#include "backends/sim/client.h"
#include "backends/sim/lock_queue.h"
#include "backends/sim/models.h"

namespace locklab::sim {
namespace {

class MySqlClient final : public Client {
 public:
  using Client::Client;

 private:
  void onDropped() override { expire(); }
  // An idle client reads nothing, so its next statement is the one that is lost.
  void onHungUp() override {
    if (isWaiting()) drop();
  }
};

/// The stock's row, the lock's row, and the locks on the stock's row and on a name.
class MySqlModel final : public Model {
 public:
  using Model::Model;

  std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) override {
    return std::make_unique<MySqlClient>(*this, link, seed, listener);
  }

  void restart() override {
    rowLock_.clear();
    namedLock_.clear();
    uncommitted_.reset();
    Model::restart();
  }

 private:
  struct LockRow {
    RequestId owner;
    Time expires;
  };

  void serve(Wire& wire, const Request& request) override {
    const Call& call = request.call;
    if (call.op == Op::SqlSelectForUpdate) return rowLock_.join(wire, request);
    if (call.op == Op::SqlGetLock) return namedLock_.join(wire, request);
    Reply reply{.name = call.name};
    const bool onStock = call.name.object == Object::Stock;
    if (call.op == Op::SqlSelect && !onStock) {
      selectLock(reply);
    } else if (call.op == Op::SqlSelect || call.op == Op::SqlUpdate) {
      useStock(call, reply);
    } else if (!change(wire, call)) {
      reply.status = Status::Refused;
    }
    wire.answer(request.ticket, std::move(reply));
  }

  void useStock(const Call& call, Reply& reply) {
    if (call.token != 0 && call.token < fence_) {
      reply.status = Status::Fenced;
      return;
    }
    fence_ = std::max(fence_, call.token);
    if (call.op == Op::SqlUpdate) {
      stock_ = call.value;
    } else {
      reply.value = stock_;
      reply.token = call.token == 0 ? version_ : 0;
    }
  }

  void selectLock(Reply& reply) const {
    if (!row_ || hasExpired()) {
      reply.status = Status::Missing;
      return;
    }
    reply.name.id = row_->owner;
    if (row_->expires != Time::max()) reply.value = toMilliseconds(row_->expires - clock().now());
  }

  /// False if the statement is refused, matches no row, or asks and is told no.
  bool change(Wire& wire, const Call& call) {
    const Time expires = call.value > 0 ? clock().now() + 1ms * call.value : Time::max();
    switch (call.op) {
      case Op::SqlUpdateIfUnchanged:
        if (version_ != call.token) return false;
        stock_ = call.value;
        ++version_;
        break;
      case Op::SqlUpdateUncommitted: uncommitted_ = call.value; break;
      case Op::SqlCommit:
      case Op::SqlCommitSale:
        if (rowLock_.isHeldBy(wire)) stock_ = std::exchange(uncommitted_, {}).value_or(stock_);
        rowLock_.leave(wire);
        break;
      case Op::SqlInsert:
        if (row_) return false;
        row_ = {call.name.id, expires};
        break;
      case Op::SqlDeleteExpired: return deleteRowIf(row_ && hasExpired());
      case Op::SqlDelete: return deleteRowIf(row_ && row_->owner == call.name.id);
      case Op::SqlSetTtl:
        if (!row_ || hasExpired()) return false;
        if (call.name.id.worker != WorkerId::None && call.name.id != row_->owner) return false;
        row_->expires = expires;
        break;
      case Op::SqlReleaseLock:
        if (!namedLock_.isHeldBy(wire)) return false;
        namedLock_.leave(wire);
        break;
      case Op::SqlIsNameLocked: return namedLock_.isHeld();
      case Op::SqlIsRowLocked: return rowLock_.isHeld();
      case Op::SqlKill: return kill(call.name.id.worker);
      default: break;
    }
    return true;
  }

  bool hasExpired() const { return row_->expires <= clock().now(); }

  bool deleteRowIf(bool matches) {
    if (matches) row_.reset();
    return matches;
  }

  bool kill(WorkerId victim) {
    bool found = false;
    for (Wire& wire : wires()) {
      if (!wire.isOpen() || wire.link().worker != victim || wire.link().use != Link::Use::Lock)
        continue;
      wire.hangUp();
      found = true;
    }
    return found;
  }

  void forget(Wire& wire) override {
    if (rowLock_.isHeldBy(wire)) uncommitted_.reset();
    rowLock_.leave(wire);
    namedLock_.leave(wire);
  }

  std::int32_t stock_ = 0;
  std::int64_t version_ = 0;
  std::int64_t fence_ = 0;
  /// What the holder of the row's lock has written.
  std::optional<std::int32_t> uncommitted_;
  std::optional<LockRow> row_;
  LockQueue rowLock_{[this](const Call& call) {
    return Reply{.name = call.name, .value = uncommitted_.value_or(stock_)};
  }};
  LockQueue namedLock_{[](const Call& call) { return Reply{.name = call.name}; }};
};

}  // namespace

std::unique_ptr<Model> makeMySql(Clock& clock) {
  return std::make_unique<MySqlModel>(clock);
}

}  // namespace locklab::sim
