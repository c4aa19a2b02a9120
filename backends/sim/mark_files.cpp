#include "backends/sim/mark_files.h"

#include <atomic>
#include <filesystem>
#include <thread>

#include "backends/sim/explore.h"
#include "backends/sim/simulate.h"
#include "backends/system/parallel.h"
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
  const auto makeJob = [&] {
    return [&](std::size_t index, const std::atomic<bool>& isCancelled) {
      markings[index] = markFile(exercise, files[index], isCancelled);
    };
  };
  doSideBySide(files.size(), std::max(1U, std::thread::hardware_concurrency()), makeJob,
               onProgress);
  return markings;
}

}  // namespace locklab
