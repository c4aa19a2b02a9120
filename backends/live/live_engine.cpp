#include "backends/live/live_engine.h"

#include <fmt/core.h>

#include "backends/live/merge.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// The rings are polled, which costs the workers less than waking the lab would.
constexpr Duration pollInterval = 2ms;
// A library, its proxy and its server already want three cores, and with no fault nothing waits for
// the lab.
constexpr Duration calmPollInterval = 12ms;
// A killed process runs no more code, but takes a while to close its sockets.
constexpr Duration longestExit = 50ms;
constexpr Duration graceToLeave = 2s;

void checkOpenFiles(const Placement& placement, const LockDesign& lock, bool inApp) {
  constexpr std::size_t spare = 64;
  // The server inherits the same limit. Beside the lock's, a worker may have the stock's connection
  // and a channel or the two ends of a latch.
  const std::size_t needed =
      spare + (lock.isDriven() ? 16 : 3 + lock.servers().size()) * placement.workers +
      (inApp ? 5 : 1) * placement.threads();
  if (const std::size_t limit = raiseOpenFileLimit(); limit < needed) {
    throw SystemError(
        Error::tr("{} workers need about {} open files, but the limit is {}. Raise it (ulimit "
                  "-Hn), or use fewer workers.",
                  placement.workers, needed, limit));
  }
}

}  // namespace

bool hasFeeds(const LockDesign& lock, const Addresses& addresses) {
  return lock.server && lock.server != Server::MySql && addresses.lock.begin()->second.isPrivate;
}

LiveEngine::LiveEngine(const RunHeader& header, const Addresses& addresses, Servers& servers,
                       std::string workerProgram)
    : run_(header, addresses),
      servers_(servers),
      workerProgram_(header.scenario.processes > 0 ? std::move(workerProgram) : ""),
      crews_(run_.placement().processes),
      interleaver_(header.scenario.workerCount) {
  checkOpenFiles(run_.placement(), header.lock, workerProgram_.empty());
  if (!hasFeeds(header.lock, addresses)) return;
  for (const auto& [server, address] : addresses.lock) {
    feeds_[server] =
        server == Server::ZooKeeper
            ? followZooKeeper(header, address,
                              [this](std::int64_t session) { return workerOfSession(session); })
            : followRedis(header, server, address);
  }
}

void LiveEngine::noteSessions() {
  for (std::size_t i = 0; i < run_.sessions().size(); ++i)
    sessions_[run_.sessions()[i].id] = workerAt(i);
}

// A worker's slot is filled before it can have done anything in the session.
WorkerId LiveEngine::workerOfSession(std::int64_t session) {
  if (!sessions_.contains(session)) noteSessions();
  return sessions_[session];
}

Time LiveEngine::startClock() {
  return origin_.emplace(EventLoop::now());
}

bool LiveEngine::ownsProcess(WorkerId worker) const {
  return !workerProgram_.empty() && run_.placement().hasNoNeighbour(worker);
}

void LiveEngine::signal(const Signal& signal) {
  const std::size_t process = run_.placement().processOf(signal.worker);
  std::unique_ptr<Crew>& crew = crews_[process];
  // A new life takes the slot, and the last one's session may live on.
  if (signal.type == Signal::Type::Connect && origin_)
    sessions_[run_.sessions()[indexOf(signal.worker)].id] = signal.worker;
  if (!crew && signal.type == Signal::Type::Connect) {
    crew = std::make_unique<Crew>(run_, process, workerProgram_, host_.loop());
  }
  if (signal.type == Signal::Type::SetCondition) {
    cutOff_.erase(signal.worker);
    if (signal.condition.cutFrom != ServerSet::None) cutOff_.insert(signal.worker);
  }
  if (!crew) return;

  const bool killsProcess = signal.type == Signal::Type::KillProcess ||
                            (signal.type == Signal::Type::Kill && ownsProcess(signal.worker));
  if (killsProcess && crew->child() != nullptr) return kill(process);
  Signal sent = signal;
  if (ownsProcess(signal.worker)) {
    if (signal.type == Signal::Type::Pause) {
      sent.value = 1;
      toSuspend_.insert(signal.worker);
    } else if (signal.type == Signal::Type::Resume) {
      toSuspend_.erase(signal.worker);
      crew->child()->resume();
    }
  }
  crew->send(sent);
}

void LiveEngine::kill(std::size_t process) {
  const Placement& placement = run_.placement();
  std::unique_ptr<Crew>& crew = crews_[process];
  if (std::ranges::none_of(cutOff_,
                           [&](WorkerId id) { return placement.processOf(id) == process; })) {
    losses_.push_back({process, EventLoop::now(), Death::Sigkill});
    crew->child()->kill();
    return crew.reset();
  }
  // The kernel would close its sockets, and the server would hear that through the partition.
  for (std::size_t i = process; i < placement.workers; i += placement.processes) {
    toSuspend_.erase(workerAt(i));
    crew->send({Signal::Type::Kill, workerAt(i)});
  }
  crew->child()->resume();
}

bool LiveEngine::hitServer(FaultKind kind, Server server) {
  if (!servers_.hit(kind, server)) return false;
  const bool isOnReplica = kind == FaultKind::Failover || run_.failedOver();
  if (kind != FaultKind::CutReplica && feeds_.contains(server))
    feeds_[server]->moveTo(isOnReplica ? run_.addresses().replica
                                       : run_.addresses().lock.at(server));
  run_.failedOver() = isOnReplica;
  return true;
}

Duration LiveEngine::wait(Duration longest) {
  for (const auto& crew : crews_) {
    if (crew) crew->flush();
  }
  const Time began = EventLoop::now();
  const bool isCalm = run_.header().lock.isDriven() && run_.header().scenario.faults.empty();
  host_.loop().turn(std::min(longest, isCalm ? calmPollInterval : pollInterval));
  if (!run_.halting()) {
    run_.checkForFailure();
    buryHungUp();
  }
  allAliveAt_ = began - longestExit;
  return EventLoop::now() - began;
}

void LiveEngine::buryHungUp() {
  for (std::size_t process = 0; process < crews_.size(); ++process) {
    if (!crews_[process] || !crews_[process]->hasHungUp()) continue;
    ChildProcess& child = *crews_[process]->child();
    child.waitForExit(graceToLeave);
    if (const ChildProcess::Exit& exit = child.kill(); !exit.killed || !origin_) {
      throw SystemError(
          Error::tr("Worker process {} ended unexpectedly ({}).", child.id(), exit.description));
    }
    losses_.push_back({process, allAliveAt_, Death::FromOutside});
    crews_[process].reset();
  }
}

Time LiveEngine::deliver(std::vector<Event>& events) {
  if (feeds_.empty()) return collect(events);
  const Time until = readFeeds();
  interleaver_.take(until, events);
  return until;
}

// The second collection brings the calls behind the changes that came while the feeds were read.
Time LiveEngine::readFeeds() {
  const auto collectMore = [this] {
    collected_.clear();
    const Time now = collect(collected_);
    interleaver_.add(collected_);
    workersHaveActed_ = workersHaveActed_ || !collected_.empty();
    return now;
  };
  const Time now = collectMore();
  if (hasHalted_) return now;
  Time until = now;
  fed_.clear();
  for (const auto& [server, feed] : feeds_)
    until = std::min(until, feed->read(now, workersHaveActed_, fed_));
  workersHaveActed_ = false;
  collectMore();
  // Workers that are leaving end their sessions, which is no part of the run.
  if (run_.halting())
    std::erase_if(fed_,
                  [](const FedChange& change) { return change.event.worker == WorkerId::None; });
  interleaver_.add(fed_);
  return until;
}

Time LiveEngine::collect(std::vector<Event>& events) {
  const Time now = EventLoop::now();
  const std::size_t first = events.size();
  mergeRings(run_.rings(), now, events, *run_.header().texts);
  for (Event& event : std::span{events}.subspan(first)) {
    event.at = sinceOrigin(event.at);
    if (event.kind != Kind::Paused || toSuspend_.erase(event.worker) == 0) continue;
    if (const auto& crew = crews_[run_.placement().processOf(event.worker)])
      crew->child()->suspend();
  }

  for (const Loss& loss : std::exchange(losses_, {}))
    addDeaths(loss, sinceOrigin(now), events, first);
  return sinceOrigin(now);
}

// The lab knows when it killed: at its signal, or at whatever the process still recorded. Of any
// other death it knows only an interval.
void LiveEngine::addDeaths(const Loss& loss, Time now, std::vector<Event>& events,
                           std::size_t first) const {
  const Placement& placement = run_.placement();
  Time lastAlive = sinceOrigin(loss.since);
  for (const Event& event : std::span{events}.subspan(first)) {
    if (placement.processOf(event.worker) == loss.process)
      lastAlive = std::max(lastAlive, event.at);
  }
  const Time at = loss.how == Death::Sigkill ? lastAlive : now;
  for (std::size_t i = loss.process; i < placement.workers; i += placement.processes) {
    const auto place = std::ranges::upper_bound(events.begin() + static_cast<std::ptrdiff_t>(first),
                                                events.end(), at, {}, &Event::at);
    events.insert(
        place,
        Event{.at = at, .worker = workerAt(i), .kind = Kind::Died}.with(loss.how).happenedSince(
            lastAlive));
  }
}

void LiveEngine::halt() {
  run_.halting() = true;
  if (!hasHalted_ && !feeds_.empty()) readFeeds();
  hasHalted_ = true;
  for (const auto& crew : crews_) {
    if (crew) crew->dismiss();
  }
  const Time deadline = EventLoop::now() + graceToLeave;
  for (auto& crew : crews_) {
    if (crew && crew->child() != nullptr) crew->child()->waitForExit(deadline - EventLoop::now());
    crew.reset();
  }
}

}  // namespace locklab
