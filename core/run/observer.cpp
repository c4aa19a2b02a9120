#include "core/run/observer.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/recipes/catalogue.h"
#include "core/run/fault_commands.h"
#include "core/run/run_names.h"
#include "core/runtime/stock_commands.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration surveyInterval = 200ms;
constexpr Duration dueSurveyInterval = 20ms;
// While a sampled lock changes, surveys are this often, but take no more than this part of the
// time.
constexpr Duration busySurveyInterval = 10ms;
constexpr int surveysShare = 25;
constexpr Duration heartbeatInterval = 2s;
constexpr Duration restartGrace = 10s;
// For an ensemble's election, and for a Redis that says that it is busy.
constexpr Duration longestOutage = 30s;
// By default Redis is silent for 5 s under another client's script before it says so.
constexpr Duration longestSilentScript = 7s;

}  // namespace

Observer::Observer(const RunHeader& run, const State& state, const Account& account, Engine& engine)
    : run_(run),
      state_(state),
      engine_(engine),
      names_(run),
      lockSurvey_(run, account,
                  [&engine](std::int64_t session) { return engine.workerOfSession(session); }),
      scheduler_(engine.host()) {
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
    const Reply own = co_await contact.connection.retryUntilAnswered(
        ZkRequest{ZkVerb::Get, pool::String{names_.prefixOn(link.server)} += aliveName});
    contact.isEnsemble = isFromAnEnsemble(own.as<ZkAnswer>().stat.czxid);
  }
  if (link.use == Link::Use::Lock &&
      std::ranges::count(recipeOf(run_.scenario).steps, Step::Subscribe) > 0)
    co_await trySubscribing();
}

Task<> Observer::trySubscribing() {
  channel_.emplace(engine_.host(), scheduler_, Link{Server::Redis, Link::Use::Channel});
  try {
    co_await channel_->retryUntilAnswered(RedisCommand{"SUBSCRIBE", names_.locks.front()});
  } catch (const AccessDenied&) {
    throw AccessDenied(
        Error::tr("Redis does not let this user SUBSCRIBE, which the waiters of {} need. Add "
                  "&locklab:* +@pubsub to its ACL, or choose another recipe.",
                  run_.scenario.recipe));
  }
  co_await channel_->retryUntilAnswered(RedisCommand{"UNSUBSCRIBE", names_.locks.front()});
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
      scheduler_.spawn(removeNames(run_.runId, contact.connection));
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
      scheduler_.spawn(sendHeartbeat(run_.runId, contact.connection));
  }
}

Time Observer::nextSurveyAt() const {
  if (surveying_ || survey_ || isActing()) return Time::max();
  if (acted_) return lastSurveyAt_;
  Time next = lastSurveyAt_ + surveyInterval;
  if (!run_.isSampled) return next;
  if (isStirred_)
    next = std::min(next, lastSurveyAt_ + std::max(busySurveyInterval, surveysShare * surveyTime_));
  for (const LockState& lock : state_.locks) {
    if (lock.entries.empty() || !state_.isExpiring(lock.entries.front())) continue;
    const Time deadline = state_.deadline(lock.entries.front()).value_or(next) + 1ms;
    next = std::min(next, deadline > lastSurveyAt_ ? deadline : lastSurveyAt_ + dueSurveyInterval);
  }
  return next;
}

void Observer::beginSurvey(Time now) {
  surveying_ = true;
  acted_ = false;
  lastSurveyAt_ = now;
  scheduler_.spawn(survey(now, std::exchange(isStirred_, false)));
}

Task<> Observer::survey(Time since, bool isInAHurry) {
  Survey result{since};
  if (run_.isSampled) {
    co_await lockSurvey_.read(lock(*run_.lock.server), isInAHurry, result);
  } else {
    // A server that has stopped would otherwise pass for one with no changes.
    for (Contact& contact : contacts_ | std::views::drop(1))
      co_await contact.connection.retryUntilAnswered(Ping{});
  }
  const Server store = run_.scenario.store;
  result.stock =
      stockIn(co_await stock().retryUntilAnswered(stockReading(store, names_.stock)), store);
  survey_ = std::move(result);
  lastSurveyEndedAt_ = engine_.host().now();
  surveying_ = false;
}

std::optional<Survey> Observer::takeSurvey(Time now) {
  if (survey_) {
    caughtUpWith_ = survey_->since;
    surveyTime_ = now - survey_->since;
  }
  return std::exchange(survey_, {});
}

bool Observer::hasCaughtUpWith(Time time) {
  if (!run_.isSampled || caughtUpWith_ >= time) return true;
  acted_ = acted_ || lastSurveyAt_ < time;
  return false;
}

void Observer::beginRemoval(WorkerId worker, FaultKind fault) {
  if (fault == FaultKind::Expire && run_.lock.isLeasedBySession())
    return scheduler_.spawn(act(*run_.lock.server, EndSession{worker}));
  for (const Item& entry : state_.entries()) {
    if (entry.owner() == worker && isHitBy(fault, entry, run_))
      scheduler_.spawn(act(entry.server, removalOf(entry, fault, run_)));
  }
}

void Observer::beginExpiryChange(bool expiry) {
  for (std::size_t i = 0; i < state_.locks.size(); ++i) {
    const WorkerId owner = state_.locks[i].owner();
    const Duration ttl = !expiry             ? 0s
                         : state_.has(owner) ? run_.scenario.workloadOf(owner).ttl
                                             : run_.scenario.ttl;
    for (const Server server : run_.lock.servers()) {
      if (auto command = expiryChangeOn(server, lockAt(i), ttl, run_))
        scheduler_.spawn(act(server, std::move(*command)));
    }
  }
}

Task<> Observer::act(Server server, Command command) {
  ++actions_;
  co_await lock(server).retryUntilAnswered(std::move(command));
  --actions_;
  acted_ = true;
}

}  // namespace locklab
