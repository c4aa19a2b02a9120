#include "backends/sim/sim_engine.h"

#include "backends/models/mysql_server.h"
#include "backends/models/process_server.h"
#include "backends/models/redis_server.h"
#include "backends/models/zookeeper_server.h"
#include "backends/sim/clients.h"
#include "core/recipes/catalogue.h"
#include "core/scenario/random.h"

namespace locklab::sim {

using Use = Link::Use;

SimEngine::SimEngine(const RunHeader& header, bool wantsTexts, std::function<bool()> wantsStop)
    : WorkerHost(header, wantsTexts),
      header_(header),
      wantsStop_(std::move(wantsStop)),
      memories_(header.scenario.workerCount),
      expiry_(header.scenario.expiry) {
  const RecipeFactory makeRecipe = recipeOf(header.scenario).make;
  for (std::size_t i = 0; i < memories_.size(); ++i)
    workers_.emplace_back(workerAt(i), header, makeRecipe, static_cast<WorkerHost&>(*this),
                          memories_[i]);
}

SimEngine::~SimEngine() {
  for (Worker& worker : workers_) worker.close();
}

Time SimEngine::startClock() {
  began_ = std::chrono::steady_clock::now();
  return origin_.emplace(clock_.now());
}

void SimEngine::signal(const Signal& signal) {
  clock_.after(0s, [this, signal] {
    if (halted_) return;
    if (signal.type != Signal::Type::KillProcess)
      return workers_[indexOf(signal.worker)].signal(signal);
    for (std::size_t i = 0; i < workers_.size(); ++i) {
      if (header_.scenario.inSameProcess(workerAt(i), signal.worker))
        workers_[i].signal({Signal::Type::Kill, workerAt(i)});
    }
  });
}

bool SimEngine::hitServer(FaultKind kind, Server server) {
  if (kind == FaultKind::RestartServer) {
    modelFor({server}).restart();
    return true;
  }
  auto& redis = static_cast<ModelOf<RedisServer>&>(modelFor({Server::Redis}));
  if (!redis.server.cutReplica()) return false;
  if (kind == FaultKind::Failover) {
    redis.server.promoteReplica();
    redis.restart();
  }
  return true;
}

Duration SimEngine::wait(Duration longest) {
  const Time began = clock_.now();
  clock_.runUntil(began + longest, [this] { return !halted_ && wantsStop_(); });
  return clock_.now() - began;
}

Time SimEngine::deliver(std::vector<Event>& events) {
  events.swap(recorded_);
  return sinceOrigin();
}

// Only the stock is looked at after this. To let a crowd leave its queues could take minutes.
void SimEngine::halt() {
  halted_ = true;
  for (Worker& worker : workers_) worker.freeze();
  if (header_.lock.rule == OwnerRule::RowLock) return;
  for (const auto& [key, model] : models_) {
    if (key.first != Use::Stock) model->closeToWorkers();
  }
}

std::string SimEngine::describeOutage(Server server, const std::string& /*reason*/) const {
  return "The simulated " + std::string{productName(server)} +
         " does not answer. This is a bug in LockLab.";
}

void SimEngine::record(const Event& event, const Wording& wording) {
  recorded_.emplace_back(event).at = sinceOrigin();
  if (keepsTexts) setTexts(recorded_.back(), wording, *header_.texts);
  // The worker stands still until the lab has fired the fault.
  if (event.kind == Kind::StepReached) clock_.interrupt();
}

std::unique_ptr<Port> SimEngine::connect(Link link, PortListener& listener) {
  // Each link has its own stream, so that a change to one worker leaves the others' delays alone.
  std::uint64_t seed = mix(header_.scenario.seed);
  for (const std::uint64_t part :
       {static_cast<std::uint64_t>(link.worker), static_cast<std::uint64_t>(link.server),
        static_cast<std::uint64_t>(link.use)})
    seed = mix(seed + part);
  return openClient(modelFor(link), link, seed, listener);
}

// As with private servers, no fault on the lock's server hits the stock, unless the lock is on
// the stock's own row.
Model& SimEngine::modelFor(const Link& link) {
  const bool apart = link.use == Use::Stock && header_.lock.rule != OwnerRule::RowLock;
  std::pair key{apart ? Use::Stock : Use::Lock, static_cast<std::size_t>(link.server)};
  if (link.use == Use::Process)
    key = {Use::Process, indexOf(link.worker) % std::max(header_.scenario.processes, 1)};
  std::unique_ptr<Model>& model = models_[key];
  if (!model) model = make(link);
  return *model;
}

std::unique_ptr<Model> SimEngine::make(const Link& link) {
  if (link.use == Use::Process) return std::make_unique<ModelOf<ProcessServer>>(clock_, nullptr);
  const auto onChange = [this, server = link.server](const Change& change, ClientId author) {
    std::optional<Event> event =
        halted_ ? std::nullopt : changes_.eventOf(change, server, workerOf(change.session));
    if (!event) return;
    event->at = sinceOrigin();
    event->worker = workerOf(author);
    recorded_.push_back(*event);
  };
  if (link.server == Server::MySql)
    return std::make_unique<ModelOf<MySqlServer>>(clock_, onChange, MySqlServer{names.locks});
  if (link.server == Server::ZooKeeper)
    return std::make_unique<ModelOf<ZooKeeperServer>>(clock_, onChange,
                                                      ZooKeeperServer{header_.scenario.session});
  return std::make_unique<ModelOf<RedisServer>>(clock_, onChange);
}

}  // namespace locklab::sim
