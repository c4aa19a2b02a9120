#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "core/history/text_hash.h"
#include "core/protocol/pool.h"

namespace locklab {

template <class Value>
using ByText = std::unordered_map<pool::String, Value, TextHash, std::equal_to<>,
                                  pool::Allocator<std::pair<const pool::String, Value>>>;

}  // namespace locklab
