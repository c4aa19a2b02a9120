#include "backends/sim/mark_files.h"

#include <atomic>
#include <filesystem>
#include <future>
#include <thread>

#include "backends/sim/explore.h"
#include "backends/sim/simulate.h"
#include "core/scenario/errors.h"
#include "core/scenario/text_file.h"
#include "core/scenario/words.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

// The limits on a script bound each of its runs, and this bounds their sum.
constexpr Duration longestMarking = 180s;

Marking markFile(const Exercise& exercise, const std::string& file,
                 const std::atomic<bool>& isCancelled) {
  const auto deadline = std::chrono::steady_clock::now() + longestMarking;
  try {
    // A pipe would never end.
    if (std::error_code error; !std::filesystem::is_regular_file(file, error))
      throw InputError(Error::tr("{}: there is no such file.", file));
    if (!folded(file).ends_with("." + std::string{exercise.ending()}))
      throw InputError(Error::tr("{}: this exercise needs a .{} file.", file, exercise.ending()));
    return markAnswer(exercise, readTextFile(file), file, simulate, explore, [&](double /*share*/) {
      if (isCancelled || std::chrono::steady_clock::now() > deadline)
        throw InputError(
            Error::tr("{}: marking it took more than {}.", file, toText(longestMarking)));
    });
  } catch (const std::exception& error) {
    return {.reason = {phrase::verbatim, {std::string{error.what()}}}};
  }
}

}  // namespace

std::vector<Marking> markFiles(const Exercise& exercise, const std::vector<std::string>& files,
                               const std::function<void(double)>& onProgress) {
  std::vector<Marking> markings(files.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> isCancelled = false;
  const auto work = [&] {
    for (std::size_t i = next++; i < files.size() && !isCancelled; i = next++, ++done)
      markings[i] = markFile(exercise, files[i], isCancelled);
  };
  std::vector<std::future<void>> jobs(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& job : jobs) job = std::async(std::launch::async, work);
  try {
    for (const std::future<void>& job : jobs) {
      while (job.wait_for(50ms) != std::future_status::ready)
        onProgress(static_cast<double>(done) / static_cast<double>(files.size()));
    }
  } catch (...) {
    isCancelled = true;
    throw;
  }
  return markings;
}

}  // namespace locklab
