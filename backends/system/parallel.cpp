#include "backends/system/parallel.h"

#include <future>
#include <vector>

#include "core/scenario/duration.h"

namespace locklab {

void doSideBySide(std::size_t count, std::size_t threads, const std::function<Job()>& makeJob,
                  const std::function<void(double)>& onProgress) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> isCancelled = false;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (!isCancelled.exchange(true)) failure = std::current_exception();
    }
  };
  const auto work = [&] {
    const Job job = makeJob();
    for (std::size_t i = next++; i < count && !isCancelled; i = next++, ++done) job(i, isCancelled);
  };
  std::vector<std::future<void>> lanes(threads);
  for (std::future<void>& lane : lanes) lane = std::async(std::launch::async, guarded, work);
  for (const std::future<void>& lane : lanes) {
    while (lane.wait_for(50ms) != std::future_status::ready && !isCancelled)
      guarded([&] { onProgress(static_cast<double>(done) / static_cast<double>(count)); });
  }
  lanes.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace locklab
