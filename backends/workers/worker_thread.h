#pragma once

#include "backends/workers/shared_run.h"

namespace locklab {

/// The most signals that the lab puts in one message to a thread.
inline constexpr std::size_t signalsInAMessage = 256;

/// Runs the workers that are placed on this thread until the lab closes its end of `socket`.
/// A failure is left in `run`.
void runWorkerThread(const SharedRun& run, std::size_t thread, const Descriptor& socket);

/// The whole of a worker process. It has inherited the run's memory and a socket for each thread.
void runWorkerProcess(std::size_t process);

}  // namespace locklab
