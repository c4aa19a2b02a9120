#pragma once

#include "core/history/run_header.h"
#include "core/recording/blocks.h"

namespace locklab::recording {

/// The content of a recording's first block.
std::string encodeHeader(const RunHeader& header);
/// Throws Damage.
RunHeader decodeHeader(std::string_view content, std::uint32_t fileVersion = version);

}  // namespace locklab::recording
