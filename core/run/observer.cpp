#include "core/run/observer.h"

#include <algorithm>
#include <set>

#include "core/recipes/catalogue.h"
#include "core/run/run_names.h"
#include "core/run/sightings.h"
#include "core/runtime/store.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration surveyInterval = 200ms;
constexpr Duration dueSurveyInterval = 20ms;
constexpr Duration heartbeatInterval = 2s;
constexpr Duration restartGrace = 10s;
// For an ensemble's election, and for a Redis that says that it is busy.
constexpr Duration longestOutage = 30s;
// By default Redis is silent for 5 s under another client's script before it says so.
constexpr Duration longestSilentScript = 7s;

// Waiters on a key with no TTL sleep with no deadline, so they are told when that changes.
#define WAKE_WAITERS \
  R"lua(
  local lock = KEYS[1]
  local endless = redis.call('PTTL', lock) == -1
  local function wakeWaiters()
    if not endless then return end
    redis.call('PUBLISH', lock, '?')
    for _, id in ipairs(redis.call('ZRANGE', lock .. ':queue', 0, -1)) do
      redis.call('RPUSH', lock .. ':turn:' .. string.match(id, '%d+'), '?')
    end
  end
  local text = redis.call('TYPE', lock).ok == 'string' and redis.call('GET', lock))lua"

constexpr Script expireNow{WAKE_WAITERS R"lua(
  if text and string.gsub(text, '^%d+:', '') == ARGV[1] or not text and redis.call('HEXISTS', lock, ARGV[1]) == 1 then
    redis.call('PEXPIRE', lock, 0)
    wakeWaiters()
  end)lua"};

constexpr Script setTtl{WAKE_WAITERS R"lua(
  if ARGV[2] ~= '0' then
    redis.call('PEXPIRE', lock, ARGV[2])
    wakeWaiters()
  elseif text then
    redis.call('SET', lock, (string.gsub(text, '^%d+:', '0:')))
  else
    redis.call('PERSIST', lock)
  end)lua"};

}  // namespace

Observer::Observer(const RunHeader& run, const State& state, Engine& engine)
    : run_(run), state_(state), engine_(engine), scheduler_(engine.host()) {
  contacts_.emplace_back(engine.host(), scheduler_, Link{run.scenario.store, Link::Use::Stock});
  for (const Server server : run.lock.servers())
    contacts_.emplace_back(engine.host(), scheduler_, Link{server});
}

Observer::~Observer() {
  scheduler_.clear();
  for (Contact& contact : contacts_) contact.connection.port().close();
}

void Observer::beginSetUp() {
  untilHeartbeat_ = heartbeatInterval;
  for (Contact& contact : contacts_) scheduler_.spawn(setUp(contact));
}

Task<> Observer::setUp(Contact& contact) {
  const Link link = contact.connection.link();
  const bool isShared = engine_.isShared(link.server);
  co_await createNames(run_, contact.connection, isShared);
  if (!isShared) co_return;
  if (link.server == Server::ZooKeeper) {
    const Reply own = co_await contact.connection.insist({Op::ZkGet, {Object::Run}});
    contact.isEnsemble = isFromAnEnsemble(own.token);
  }
  if (link.use == Link::Use::Lock &&
      std::ranges::count(recipeOf(run_.scenario).steps, Step::Subscribe) > 0)
    co_await trySubscribing();
}

Task<> Observer::trySubscribing() {
  channel_.emplace(engine_.host(), scheduler_, Link{Server::Redis, Link::Use::Channel});
  try {
    co_await channel_->insist({Op::RedisSubscribe, {Object::Lock}});
  } catch (const AccessDenied&) {
    throw AccessDenied(
        Error::tr("Redis does not let this user SUBSCRIBE, which the waiters of {} need. Add "
                  "&locklab:* +@pubsub to its ACL, or choose another recipe.",
                  run_.scenario.recipe));
  }
  co_await channel_->insist({Op::RedisUnsubscribe, {Object::Lock}});
}

Duration Observer::patienceWith(const Contact& contact) const {
  const Server server = contact.connection.link().server;
  if (contact.isEnsemble || contact.connection.isBusy()) return longestOutage;
  const bool mayRunAScript =
      server == Server::Redis && engine_.isShared(server) && contact.connection.lastError().empty();
  return mayRunAScript ? longestSilentScript : longestSilence;
}

bool Observer::anyIsSilentFor(Duration silence) const {
  return std::ranges::any_of(contacts_,
                             [&](const Contact& contact) { return contact.silence >= silence; });
}

void Observer::beginClearUp(Duration silence) {
  untilHeartbeat_.reset();
  scheduler_.clear();
  std::set<Server> silent;
  for (Contact& contact : contacts_) {
    contact.connection.forgetCalls();
    if (contact.silence >= silence) silent.insert(contact.connection.link().server);
  }
  for (Contact& contact : contacts_) {
    if (!silent.contains(contact.connection.link().server))
      scheduler_.spawn(removeNames(contact.connection, run_.scenario.workerCount));
  }
}

void Observer::expectOutage() {
  acted_ = true;
  for (Contact& contact : contacts_) contact.grace = restartGrace;
}

void Observer::checkServers(Duration waited) {
  // The cap is for when it was the lab that stood still, as after Ctrl-Z.
  waited = std::min<Duration>(waited, 100ms);
  for (Contact& contact : contacts_) {
    const Connection& connection = contact.connection;
    const bool silent = connection.isWaiting() && connection.answers() == contact.answers;
    contact.answers = connection.answers();
    contact.grace = std::max(contact.grace - waited, Duration{});
    contact.silence = silent && contact.grace == 0s ? contact.silence + waited : 0s;
    const Server server = connection.link().server;
    if (contact.silence >= patienceWith(contact))
      throw SystemError(engine_.describeOutage(server, connection.lastError()));
  }
  if (untilHeartbeat_) *untilHeartbeat_ -= waited;
  if (!untilHeartbeat_ || untilHeartbeat_ > 0s) return;
  untilHeartbeat_ = heartbeatInterval;
  for (Contact& contact : contacts_) {
    if (engine_.isShared(contact.connection.link().server))
      scheduler_.spawn(sendHeartbeat(contact.connection, run_.scenario.workerCount));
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
  for (auto contact = std::next(contacts_.begin()); contact != contacts_.end(); ++contact) {
    const std::vector<Sighting> seen =
        co_await lookAtLock(contact->connection, run_.lock.rule, state_);
    result.entries.insert(result.entries.end(), seen.begin(), seen.end());
  }
  const Reply reply = co_await stock().insist(readStock(run_.scenario.store));
  checkStockExists(reply, run_.scenario.store);
  result.stock = reply.value;
  survey_ = std::move(result);
  surveying_ = false;
}

void Observer::beginExpire(WorkerId worker) {
  if (run_.lock.server == Server::ZooKeeper)
    return scheduler_.spawn(act({Op::ZkEndSession, {.id = {worker}}}));
  if (run_.lock.rule >= OwnerRule::RowLock)
    return scheduler_.spawn(act({Op::SqlKill, {.id = {worker}}}));
  for (const Entry& entry : state_.entries) {
    if (entry.owner() != worker) continue;
    scheduler_.spawn(
        act(run_.lock.server == Server::MySql
                ? Call{Op::SqlDelete, entry.name}
                : Call{.op = Op::RedisScript, .name = entry.name, .script = &expireNow}));
  }
}

void Observer::beginExpiryChange(bool expiry) {
  const std::int32_t ttl = expiry ? toMilliseconds(run_.scenario.ttl) : 0;
  for (const Server server : run_.lock.servers()) {
    const Name name{Object::Lock, {}, nodeNumber(server)};
    if (server == Server::MySql) scheduler_.spawn(act({Op::SqlSetTtl, name, ttl}));
    if (productOf(server) == Server::Redis)
      scheduler_.spawn(act({.op = Op::RedisScript, .name = name, .value = ttl, .script = &setTtl}));
  }
}

Task<> Observer::act(Call call) {
  ++actions_;
  co_await lock(call.name.sequence).insist(call);
  --actions_;
  acted_ = true;
}

}  // namespace locklab
