#pragma once

#include "core/runtime/port.h"

/// The calls that read and write the stock, in any store.
///
/// With a fencing token, the store refuses the call if it has seen a higher one, on a read or a
/// write. Checking only writes would let a stale write in between a new holder's read and write.
namespace locklab {

Call readStock(Server store, std::int64_t token = 0);
Call writeStock(Server store, std::int32_t value, std::int64_t token = 0);
/// Throws SystemError if the answer says that the stock is gone.
void checkStockExists(const Reply& reply, Server store);

}  // namespace locklab
