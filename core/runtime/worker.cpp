#include "core/runtime/worker.h"

namespace locklab {

Worker::Worker(WorkerId id, const RunHeader& run, RecipeFactory makeRecipe, WorkerHost& host,
               WorkerMemory& memory)
    : id_(id),
      run_(run),
      workload_(host.workloads[indexOf(id)]),
      takes_(host.takesOf(id)),
      makeRecipe_(makeRecipe),
      host_(host),
      memory_(memory) {}

void Worker::signal(const Signal& signal) {
  if (signal.type == Signal::Type::SetCondition) {
    stranded_.remove_if([&](const Connection& connection) {
      return !contains(signal.condition.cutFrom, connection.link().server);
    });
  }
  // The dead hear only Connect, and the living all but that.
  if (calls_.has_value() == (signal.type == Signal::Type::Connect)) return;
  switch (signal.type) {
    case Signal::Type::Connect:
      calls_.emplace(id_, run_, host_, scheduler_, memory_);
      calls_->driver = host_.launchDriver(
          id_, *calls_, [this](const std::string& how) { die(Death::DriverExited, how); });
      barrier_.shut();
      joined_ = isInARequest_ = false;
      scheduler_.spawnMain(live());
      break;
    case Signal::Type::Go:
      go_ = signal;
      if (signal.followsMoves) scheduler_.holdClock();
      barrier_.open();
      break;
    case Signal::Type::Pause:
      if (scheduler_.isPaused()) break;
      scheduler_.pause();
      pauseLinks(true);
      calls_->record().note({.value = calls_->driver ? 1 : signal.value, .kind = Kind::Paused});
      break;
    case Signal::Type::Resume:
      if (!scheduler_.isPaused()) break;
      calls_->record().note({.kind = Kind::Resumed});
      pauseLinks(false);
      scheduler_.resume();
      break;
    case Signal::Type::Kill: die(calls_->driver ? Death::Sigkill : Death::SocketsCut); break;
    case Signal::Type::Proceed: calls_->gate().proceed(); break;
    case Signal::Type::SetCondition:
      go_.condition = signal.condition;
      // A partition must not keep a worker that is coming back from joining.
      if (joined_) calls_->setCondition(signal.condition);
      break;
    case Signal::Type::LoseRequest:
      calls_->lose(FaultKind::LoseRequest, static_cast<Step>(signal.value));
      break;
    case Signal::Type::LoseReply:
      calls_->lose(FaultKind::LoseReply, static_cast<Step>(signal.value));
      break;
    case Signal::Type::Disconnect: calls_->disconnect(); break;
    case Signal::Type::Abandon: abandon(); break;
    case Signal::Type::TakePosition: calls_->isPositionWanted = true; break;
    case Signal::Type::AdvanceClock:
      scheduler_.advanceClock(scheduler_.now() + 1ms * signal.value);
      break;
    case Signal::Type::EndPatience:
      if (calls_->endOfPatience != Time::max()) scheduler_.advanceClock(calls_->endOfPatience);
      break;
    case Signal::Type::RunFree:
      scheduler_.freeClock();
      calls_->gate().proceed();
      break;
    case Signal::Type::KillProcess: break;
    case Signal::Type::Probe: scheduler_.spawn(calls_->probe(signal.value)); break;
  }
}

void Worker::pauseLinks(bool paused) {
  calls_->links().pause(paused);
  if (calls_->driver) calls_->driver->pause(paused);
}

void Worker::die(Death death, std::string_view how) {
  calls_->record().note(Event{.kind = Kind::Died}.with(death), {}, {.content = how});
  stranded_.splice(stranded_.end(), calls_->links().abandonCut());
  endLife();
}

void Worker::close() {
  if (calls_) calls_->links().close();
  if (calls_ && calls_->driver) calls_->driver->dismiss();
  endLife();
  stranded_.clear();
}

void Worker::abandon() {
  if (std::exchange(memory_.hasAbandoned, true) || !joined_) return;
  scheduler_.stopMain();
  if (isInARequest_) calls_->record().note({.id = request(), .kind = Kind::Abandoned});
  calls_->record().note({.kind = Kind::Finished});
}

void Worker::endLife() {
  scheduler_.clear();
  calls_.reset();
}

Task<> Worker::live() {
  co_await calls_->links().connect();
  if (Driver* driver = calls_->driver.get()) {
    const std::string library = co_await driver->start();
    calls_->record().note({.value = driver->processId(), .kind = Kind::Joined}, {},
                          {.content = library});
  } else {
    calls_->record().note({.value = host_.processId(), .kind = Kind::Joined});
  }
  joined_ = true;
  co_await barrier_.wait();
  calls_->setCondition(go_.condition);

  Duration idle = std::max(workload_.start - sinceStart(), Duration{});
  for (std::int64_t done = go_.value; done < workload_.requests && !memory_.hasAbandoned; ++done) {
    if (sinceStart() + idle >= workload_.lastStart) break;
    if (idle > 0s) co_await scheduler_.sleep(idle);
    if (sinceStart() >= workload_.lastStart) break;
    co_await serveRequest();
    idle = draw(workload_.think, seedFor(Draw::Think));
  }
  calls_->record().note({.kind = Kind::Finished});
}

Task<> Worker::serveRequest() {
  memory_.serial += static_cast<std::uint32_t>(takes_.size());
  isInARequest_ = true;
  Store store{*calls_, run_.scenario.store};
  const Request first{*calls_,
                      store,
                      run_,
                      workload_,
                      takes_,
                      makeRecipe_,
                      request(),
                      draw(workload_.work, seedFor(Draw::Work)),
                      seedFor(Draw::Own)};
  for (Kind beginning = Kind::RequestBegan;; beginning = Kind::StartedOver) {
    const std::unique_ptr<Recipe> recipe = makeRecipe_(first);
    co_await recipe->begin(beginning);
    if (!store.hasUncommitted() || co_await recipe->commit()) break;
  }
  isInARequest_ = false;
  calls_->record().note({.id = first.id, .kind = Kind::RequestEnded});
}

}  // namespace locklab
