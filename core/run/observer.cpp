#include "core/run/observer.h"

#include <algorithm>

#include "core/run/run_names.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration surveyInterval = 200ms;
constexpr Duration dueSurveyInterval = 20ms;
constexpr Duration longestSilence = 4s;

// PTTL is -1 with no TTL, and 0 in a key's last millisecond.
constexpr Script inspect{R"lua(
  local id = redis.call('GET', KEYS[1])
  if id then
    local ttl = redis.call('PTTL', KEYS[1])
    return {'held', id, ttl < 0 and 0 or math.max(ttl, 1)}
  end)lua"};

constexpr Script expireNow{R"lua(
  if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], 0) end)lua"};

constexpr Script setTtl{R"lua(
  if ARGV[2] == '0' then redis.call('PERSIST', KEYS[1])
  else redis.call('PEXPIRE', KEYS[1], ARGV[2]) end)lua"};

Lease leaseIn(const Reply& reply, Lease kind) {
  return reply.value != 0 ? kind : Lease::None;
}

}  // namespace

Observer::Observer(const RunHeader& run, const State& state, Engine& engine)
    : run_(run), state_(state), engine_(engine), scheduler_(engine.host()) {
  links_.emplace_back(engine.host(), scheduler_, run.scenario.store);
  if (run.lock.server && run.lock.server != run.scenario.store) {
    links_.emplace_back(engine.host(), scheduler_, *run.lock.server);
  }
}

Observer::~Observer() {
  scheduler_.clear();
  for (Link& link : links_) link.connection.port().close();
}

Connection& Observer::connectionTo(Server server) {
  return (links_.front().connection.server() == server ? links_.front() : links_.back()).connection;
}

void Observer::beginSetUp() {
  for (Link& link : links_) scheduler_.spawn(createNames(run_, link.connection));
}

void Observer::beginClearUp() {
  scheduler_.clear();
  links_.remove_if([](const Link& link) { return link.silence >= longestSilence; });
  for (Link& link : links_) scheduler_.spawn(removeNames(link.connection));
}

void Observer::checkServers(Duration waited) {
  for (Link& link : links_) {
    const Connection& connection = link.connection;
    const bool silent = connection.isWaiting() && connection.answers() == link.answers;
    link.answers = connection.answers();
    // The cap is for when it was the lab that stood still, as after Ctrl-Z.
    link.silence = silent ? link.silence + std::min<Duration>(waited, 100ms) : 0s;
    if (link.silence >= longestSilence) {
      throw SystemError(engine_.describeOutage(connection.server(), connection.lastError()));
    }
  }
}

Time Observer::nextSurveyAt() const {
  if (surveying_ || survey_ || isActing()) return Time::max();
  if (acted_) return lastSurveyAt_;
  Time next = lastSurveyAt_ + surveyInterval;
  if (!state_.entries.empty() && state_.isExpiring(state_.entries.front())) {
    const Time deadline = state_.deadline(state_.entries.front()).value_or(next) + 1ms;
    next = std::min(next, deadline > lastSurveyAt_ ? deadline : lastSurveyAt_ + dueSurveyInterval);
  }
  return next;
}

void Observer::beginSurvey(Time now) {
  surveying_ = true;
  acted_ = false;
  lastSurveyAt_ = now;
  scheduler_.spawn(survey(now));
}

Task<> Observer::survey(Time since) {
  Survey result{since};
  if (run_.lock.rule == OwnerRule::OneEntry) result.entries = co_await readLock();
  if (run_.lock.rule == OwnerRule::LowestSequence) result.entries = co_await readQueue();
  const Server store = run_.scenario.store;
  result.stock = stockIn(co_await connectionTo(store).insist(readStock(store)), store);
  survey_ = std::move(result);
  surveying_ = false;
}

Task<std::vector<Sighting>> Observer::readLock() {
  const bool redis = run_.lock.server == Server::Redis;
  const Call read =
      redis ? Call{Op::RedisScript, {Object::Lock}, 0, &inspect} : Call{Op::ZkGet, {Object::Lock}};
  const Reply lock = co_await connectionTo(*run_.lock.server).insist(read);
  if (!lock.ok()) co_return {};
  co_return {{lock.name, leaseIn(lock, redis ? Lease::Ttl : Lease::Session),
              std::chrono::milliseconds{redis ? lock.value : 0}}};
}

Task<std::vector<Sighting>> Observer::readQueue() {
  Connection& server = connectionTo(Server::ZooKeeper);
  Reply queue = co_await server.insist({Op::ZkList, {Object::Queue}});
  std::ranges::sort(queue.children, {}, &Name::sequence);

  std::vector<Sighting> sightings;
  for (const Name& place : queue.children) {
    sightings.push_back({place});
    // A running owner is about to report its own place, which saves a read.
    const WorkerId owner = place.id.worker;
    const bool aboutToReport =
        state_.has(owner) && state_[owner].health == Health::Running && state_[owner].calling;
    if (state_.find(place) != nullptr || aboutToReport) continue;
    const Reply node = co_await server.insist({Op::ZkGet, place});
    if (node.ok()) sightings.back().lease = leaseIn(node, Lease::Session);
  }
  co_return sightings;
}

void Observer::beginExpire(WorkerId worker) {
  if (run_.lock.server == Server::ZooKeeper) {
    scheduler_.spawn(act({Op::ZkEndSession, {.id = {worker}}}));
  } else {
    scheduler_.spawn(act({Op::RedisScript, state_.entries.front().name, 0, &expireNow}));
  }
}

void Observer::beginExpiryChange(bool expiry) {
  if (run_.lock.server != Server::Redis) return;
  const std::int32_t ttl = expiry ? toMilliseconds(run_.scenario.ttl) : 0;
  scheduler_.spawn(act({Op::RedisScript, {Object::Lock}, ttl, &setTtl}));
}

Task<> Observer::act(Call call) {
  ++actions_;
  co_await connectionTo(*run_.lock.server).insist(call);
  --actions_;
  acted_ = true;
}

}  // namespace locklab
