#include "backends/sim/explore.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "backends/orders/all_orders.h"
#include "backends/sim/simulate.h"
#include "core/run/validate.h"
#include "core/study/orders.h"
#include "core/study/shrink.h"

namespace locklab {
namespace {

constexpr std::uint64_t shakes = 24;
// After a violation that hangs on fine timing, this many more runs look for one that does not.
constexpr std::int64_t patience = 2000;

class Explorer final : Audience {
 public:
  explicit Explorer(const Search& search)
      : search_(search), candidates_(search), end_(search.runs) {}

  Exploration run(const std::function<void(double)>& onProgress) {
    const auto began = std::chrono::steady_clock::now();
    onThreads(std::max(1U, std::thread::hardware_concurrency()), &Explorer::hunt, onProgress);
    if (found_) onThreads(1, &Explorer::shrinkFound, onProgress);
    return {std::move(bug_), end_, commands_, std::chrono::steady_clock::now() - began};
  }

 private:
  struct Found {
    std::int64_t index;
    Property violated;
    bool hasMargins;
  };

  void onThreads(unsigned count, void (Explorer::*job)(),
                 const std::function<void(double)>& onProgress) {
    std::vector<std::future<void>> jobs;
    jobs.reserve(count);
    try {
      for (unsigned i = 0; i < count; ++i)
        jobs.push_back(std::async(std::launch::async, job, this));
      for (std::future<void>& running : jobs) {
        while (running.wait_for(50ms) != std::future_status::ready)
          onProgress(std::min(1.0, share(next_, search_.runs)));
        running.get();
      }
    } catch (...) {
      cancelled_ = true;
      throw;
    }
  }

  void hunt() {
    for (std::int64_t index = next_++; index < end_ && !cancelled_; index = next_++) {
      const Scenario scenario = candidates_.at(index);
      if (const auto violated = search_.violatedIn(play(scenario).verdicts()))
        note({index, *violated, survivesShaking(scenario, *violated)});
    }
  }

  // Threads report out of order, so the choice is made anew from all that they have seen.
  void note(const Found& found) {
    const std::scoped_lock lock{mutex_};
    seen_.emplace(found.index, found);
    const Found& first = seen_.begin()->second;
    const std::int64_t limit = std::min(search_.runs, first.index + patience);
    const auto sturdy = std::ranges::find_if(
        seen_, [&](const auto& entry) { return entry.second.hasMargins && entry.first < limit; });
    found_ = sturdy != seen_.end() ? sturdy->second : first;
    end_ = found_->hasMargins ? found_->index + 1 : limit;
  }

  void shrinkFound() {
    const Found found = *found_;
    const Scenario scenario = shrink(candidates_.at(found.index), [&](const Scenario& simpler) {
      return violates(simpler, found.violated) &&
             (!found.hasMargins || survivesShaking(simpler, found.violated));
    });
    bug_ = {found.violated, scenario, play(scenario), survivesShaking(scenario, found.violated)};
    // The old title may speak of workers and faults that the search has changed.
    bug_->report.scenario.title = bug_->scenario.title = titleOf(*bug_);
  }

  bool survivesShaking(const Scenario& scenario, Property property) {
    for (std::uint64_t round = 0; round < shakes; ++round) {
      if (!violates(candidates_.shaken(scenario, round), property)) return false;
    }
    return true;
  }

  bool violates(const Scenario& scenario, Property property) {
    return !cancelled_ && verdictOn(property, play(scenario).verdicts()) == Verdict::Violated;
  }

  Report play(const Scenario& scenario) {
    Report report = simulate(scenario, *this);
    commands_ += report.commands;
    return report;
  }

  void begin(const RunHeader& /*header*/) override {}
  void show(std::span<const Event> /*events*/, Time /*now*/) override {}
  bool readsTexts() const override { return false; }
  bool wantsStop() override { return cancelled_; }

  const Search& search_;
  Candidates candidates_;
  std::atomic<std::int64_t> next_ = 0;
  std::atomic<std::int64_t> end_;
  std::atomic<std::int64_t> commands_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::map<std::int64_t, Found> seen_;
  std::optional<Found> found_;
  std::optional<Exploration::Bug> bug_;
};

}  // namespace

Exploration explore(const Search& search, const std::function<void(double)>& onProgress) {
  checkCanBeSimulated(search.scenario);
  if (search.all) return tryAllOrders(search, simulate, onProgress);
  const std::optional<Search> part =
      search.triesOrdersFirst ? partForAllOrders(search) : std::nullopt;
  Exploration ordered =
      part ? tryAllOrders(*part, simulate, [&](double /*share*/) { onProgress(0); })
           : Exploration{};
  if (ordered.bug) return ordered;
  Exploration sampled = Explorer{search}.run(onProgress);
  sampled.coverage = ordered.coverage;
  sampled.hasSampled = true;
  return sampled;
}

}  // namespace locklab
