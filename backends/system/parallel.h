#pragma once

#include <atomic>
#include <functional>

namespace locklab {

/// Does a job on a thread, perhaps with what that thread keeps for itself between jobs.
using Job = std::function<void(std::size_t index, const std::atomic<bool>& isCancelled)>;

/// Does jobs 0 to `count` on so many threads, each with the Job that `makeJob` gives it there.
/// `onProgress` is called on this thread with the share that is done. If it or a job throws, the
/// rest are cancelled and that comes out.
void doSideBySide(std::size_t count, std::size_t threads, const std::function<Job()>& makeJob,
                  const std::function<void(double)>& onProgress);

}  // namespace locklab
