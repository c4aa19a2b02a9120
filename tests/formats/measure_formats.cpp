// Prints the figures in docs/formats.md.

#include <fmt/core.h>
#include <malloc.h>

#include <QTemporaryDir>

#include <ctime>
#include <filesystem>
#include <fstream>

#include "core/formats/jepsen.h"
#include "tests/formats/samples.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr std::size_t fewEvents = 200'000;
constexpr std::array tasks{"write", "open", "csv", "trace", "edn", "check edn"};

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

// Processor time, which other work on the machine disturbs least.
double bestMilliseconds(const std::function<void()>& task) {
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  for (int round = 0; round < 5; ++round) {
    // Or only the small task would find its memory already paged in.
    malloc_trim(0);
    const std::clock_t began = std::clock();
    task();
    best = std::min(best, std::clock() - began);
  }
  return 1e3 * share(best, CLOCKS_PER_SEC);
}

std::array<double, tasks.size()> timeTasks(const std::string& path, const RunHeader& header,
                                           std::span<const Event> events) {
  const RunRecord record = recordOf(header, events);
  const std::string edn = exported(writeEdn, record);
  std::ofstream nowhere{"/dev/null"};
  const auto open = [&] {
    RecordingReader reader{path};
    RunRecord opened{reader.header()};
    for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
      for (const Event& event : batch) opened.append(event);
    }
  };
  return {bestMilliseconds([&] { write(path, header, events); }),
          bestMilliseconds(open),
          bestMilliseconds([&] { writeCsv(record, {}, nowhere); }),
          bestMilliseconds([&] { writeTrace(record, {}, nowhere); }),
          bestMilliseconds([&] { writeEdn(record, {}, nowhere); }),
          bestMilliseconds([&] { readJepsenText(edn, "run.edn"); })};
}

void measure() {
  const QTemporaryDir folder;
  const std::string path = folder.filePath("run.locklab").toStdString();
  for (const char* workers : {"count = 50\nwork = '0ms..1ms'\nduration = '5s'",
                              "count = 5\nwork = '100ms'\nduration = '15s'"}) {
    fmt::print("{}\n", workers);
    for (const char* recipe : {"none", "redis-token", "zk-unordered", "zk-ordered"}) {
      printSize(path, recipe, workers);
    }
  }

  // 13 events a request at the least.
  const Played run = play("redis-token", "count = 4\nwork = '0ms'\nrequests = 40000");
  const std::vector<Event> events = eventsOf(run.record->history());
  if (events.size() < 10 * fewEvents) throw SystemError("The run to time was too short.");
  const auto few = timeTasks(path, run.record->header(), std::span{events}.first(fewEvents));
  const auto many = timeTasks(path, run.record->header(), std::span{events}.first(10 * fewEvents));
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    fmt::print("{:<10}{:>8.1f} ms{:>9.1f} ms  x{:.1f}\n", tasks[i], few[i], many[i],
               many[i] / few[i]);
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
