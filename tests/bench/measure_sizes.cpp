// Prints the sizes of recordings.

#include <fmt/core.h>

#include <QTemporaryDir>

#include <filesystem>

#include "tests/formats/samples.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Played play(std::string_view recipe, std::string_view workers) {
  return playLive(
      scenarioOf(fmt::format("recipe = '{}'\nstock = 100000000\n[workers]\n{}", recipe, workers)));
}

void write(const std::string& path, const RunHeader& header, std::span<const Event> events) {
  RecordingWriter writer{path, header};
  appendAsARun(writer, events);
  writer.finish(1s);
}

void printSize(const std::string& path, std::string_view recipe, std::string_view workers) {
  const Played run = play(recipe, workers);
  write(path, run.record->header(), eventsOf(run.record->history()));
  fmt::print("{:<14}{:>9} events, {:.1f} bytes each\n", recipe, run.report.events,
             share(static_cast<std::int64_t>(std::filesystem::file_size(path)), run.report.events));
}

void measure() {
  const QTemporaryDir folder;
  const std::string path = folder.filePath("run.locklab").toStdString();
  for (const char* workers : {"count = 50\nwork = '0ms..1ms'\nduration = '2s'",
                              "count = 5\nwork = '100ms'\nduration = '8s'"}) {
    fmt::print("{}\n", workers);
    for (const char* recipe : {"none", "redis-token", "zk-unordered", "zk-ordered"}) {
      printSize(path, recipe, workers);
    }
  }
}

}  // namespace

int main() try {
  measure();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
