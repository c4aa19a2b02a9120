#pragma once

#include "core/protocol/reply.h"
#include "core/runtime/call.h"

/// The commands that read and write the stock, in any store. `name` is its key, znode or table.
///
/// With a fencing token, the store refuses the command if it has seen a higher one, on a read or a
/// write. Checking only writes would let a stale write in between a new holder's read and write.
/// ZooKeeper cannot check, so there the token only goes into the data; see `Store`.
namespace locklab {

Command stockReading(Server store, std::string_view name, std::int64_t token = noToken);
Command stockWriting(Server store, std::string_view name, std::int32_t stock,
                     std::int64_t token = noToken);

/// Tells a refusal by the fence from a stock that has gone.
void judgeStockReply(const Call& call, Reply& reply);
/// These throw SystemError if someone has removed or overwritten the stock.
std::int32_t stockIn(const Reply& reply, Server store);
void checkStockExists(const Reply& reply, Server store);

}  // namespace locklab
