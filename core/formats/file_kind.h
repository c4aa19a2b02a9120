#pragma once

#include <cstdint>
#include <string>

namespace locklab {

enum class FileKind : std::uint8_t { Scenario, Recording, Jepsen };

/// By the file's ending. A recording is known under any name.
FileKind kindOfFile(const std::string& path);
/// Whether a Jepsen history of this name is in JSON, and not EDN.
bool isJsonName(const std::string& path);

}  // namespace locklab
