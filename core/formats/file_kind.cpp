#include "core/formats/file_kind.h"

#include "core/recording/recording_reader.h"
#include "core/scenario/words.h"

namespace locklab {

bool isJsonName(const std::string& path) {
  const std::string name = folded(path);
  return name.ends_with(".json") || name.ends_with(".jsonl");
}

FileKind kindOfFile(const std::string& path) {
  const std::string name = folded(path);
  if (name.ends_with(".locklab") || looksLikeRecording(path)) return FileKind::Recording;
  return name.ends_with(".edn") || isJsonName(path) ? FileKind::Jepsen : FileKind::Scenario;
}

}  // namespace locklab
