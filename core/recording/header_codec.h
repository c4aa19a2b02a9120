#pragma once

#include "core/history/run_header.h"

namespace locklab::recording {

/// The content of a recording's first block.
std::string encodeHeader(const RunHeader& header);
/// Throws Damage.
RunHeader decodeHeader(std::string_view content);

}  // namespace locklab::recording
