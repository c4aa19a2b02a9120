#include <cstdio>
#include <exception>

#include "backends/system/interrupts.h"
#include "backends/workers/worker_thread.h"
#include "core/scenario/words.h"

int main(int argc, char** argv) {
  const auto process = argc == 2 ? locklab::parseInteger(argv[1]) : std::nullopt;
  if (!process) {
    std::fputs("locklab-worker is started by locklab. Run locklab instead.\n", stderr);
    return 2;
  }
  try {
    locklab::ignoreBrokenPipes();
    locklab::runWorkerProcess(static_cast<std::size_t>(*process));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "locklab-worker: %s\n", error.what());
    return 3;
  }
}
