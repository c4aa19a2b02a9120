#include "core/runtime/worker.h"

namespace locklab {
namespace {

enum Purpose : std::uint8_t { Work, Think };

// SplitMix64's finaliser. The standard distributions differ between libraries.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

Worker::Worker(WorkerId id, const RunHeader& run, RecipeFactory makeRecipe, WorkerHost& host,
               WorkerMemory& memory)
    : id_(id),
      run_(run),
      workload_(run.scenario.workloadOf(id)),
      makeRecipe_(makeRecipe),
      host_(host),
      memory_(memory) {}

void Worker::signal(const Signal& signal) {
  // The dead hear only Connect, and the living all but that.
  if (calls_.has_value() == (signal.type == Signal::Type::Connect)) return;
  switch (signal.type) {
    case Signal::Type::Connect:
      calls_.emplace(id_, run_, host_, scheduler_, memory_);
      barrier_.shut();
      scheduler_.spawn(live());
      break;
    case Signal::Type::Go:
      go_ = signal;
      barrier_.open();
      break;
    case Signal::Type::Pause:
      if (scheduler_.isPaused()) break;
      scheduler_.pause();
      calls_->freeze(true);
      calls_->record({.value = signal.value, .kind = Kind::Paused});
      break;
    case Signal::Type::Resume:
      if (!scheduler_.isPaused()) break;
      calls_->record({.kind = Kind::Resumed});
      calls_->freeze(false);
      scheduler_.resume();
      break;
    case Signal::Type::Kill:
      calls_->record(Event{.kind = Kind::Died}.with(Death::SocketsCut));
      endLife();
      break;
    case Signal::Type::Proceed: calls_->proceed(); break;
    case Signal::Type::Probe: scheduler_.spawn(calls_->probe(signal.value)); break;
  }
}

void Worker::close() {
  if (calls_) calls_->close();
  endLife();
}

void Worker::endLife() {
  scheduler_.clear();
  calls_.reset();
}

Task<> Worker::live() {
  co_await calls_->connect();
  calls_->record({.value = host_.processId(), .kind = Kind::Joined});
  co_await barrier_.wait();

  Duration idle = std::max(workload_.start - sinceStart(), Duration{});
  for (std::int64_t done = go_.value; done < workload_.requests; ++done) {
    if (sinceStart() + idle >= workload_.lastStart) break;
    if (idle > 0s) co_await scheduler_.sleep(idle);
    if (sinceStart() >= workload_.lastStart) break;
    co_await serveRequest();
    idle = draw(workload_.think, Think);
  }
  calls_->record({.kind = Kind::Finished});
}

Task<> Worker::serveRequest() {
  const RequestId request{id_, ++memory_.serial};
  calls_->record({.id = request, .kind = Kind::RequestBegan});
  const auto recipe =
      makeRecipe_({*calls_, run_.scenario, host_, request, draw(workload_.work, Work)});
  co_await recipe->serve();
  calls_->record({.id = request, .kind = Kind::RequestEnded});
}

// A draw depends only on the seed and the request, so every recipe meets the same workload.
Duration Worker::draw(DurationRange range, std::uint64_t purpose) const {
  const std::uint64_t stream = mix(mix(run_.scenario.seed) + number(id_));
  const std::uint64_t bits = mix(stream + 2 * std::uint64_t{memory_.serial} + purpose);
  return range.low + Duration{bits % ((range.high - range.low).count() + 1)};
}

}  // namespace locklab
