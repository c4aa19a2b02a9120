#pragma once

#include "core/runtime/call_layer.h"

namespace locklab {

/// One request's client of the stock. A read that fails is sent again, and a write only if it was
/// certainly not applied.
class Store {
 public:
  Store(CallLayer& calls, Server server)
      : name(calls.host().names.stock), calls_(calls), server_(server) {}

  /// `token` is for fencing, or `noToken`.
  Task<Reply> read(std::int64_t token, Where where = Where::current());
  Task<Reply> write(std::int32_t stock, std::int64_t token, Where where = Where::current());

  /// As `write`, in a transaction that is left open. An update that is not answered is
  /// rolled back, and so can be sent again.
  Task<> prepare(std::int32_t stock, std::int64_t token, Where where = Where::current());
  bool hasUncommitted() const { return uncommitted_.has_value(); }
  /// False if the transaction had certainly been rolled back.
  Task<bool> commit(Where where = Where::current());
  /// For a recipe that has commands of its own.
  Task<Reply> read(Command command, Where where = Where::current());
  Task<Reply> write(Purpose purpose, std::int32_t stock, Command command,
                    Where where = Where::current());

  /// 0 if the read was refused.
  std::int32_t stockIn(const Reply& reply) const;

  /// The stock's key, znode or table.
  const std::string_view name;

 private:
  Call callOf(Command command, Purpose purpose, Step step, Where where) const;
  Task<Reply> send(Call call);
  Task<Reply> readFencedZnode(Call get);
  Task<Reply> writeFencedZnode(Call set);

  CallLayer& calls_;
  Server server_;
  /// Of the stock's znode, when this request last saw it.
  std::int32_t version_ = 0;
  std::optional<std::int32_t> uncommitted_;
};

}  // namespace locklab
