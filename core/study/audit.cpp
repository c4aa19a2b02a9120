#include "core/study/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/study/orders.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

using AuditCheck = AuditRow::Check;

constexpr WorkerId holder{1};
constexpr WorkerId waiter{2};

/// Worker 1 holds the lock for a while, and two more come to wait.
Scenario queueFor(const Scenario& lock) {
  // Long enough that a busy machine does not end it, and that a stall stands out. ZooKeeper's Java
  // client takes up to 2 s to reconnect.
  const LockDesign& design = recipeOf(lock).lock;
  const Duration lease = design.isDriven() && design.server == Server::ZooKeeper ? 4s : 2s;
  return {.recipe = lock.recipe,
          .script = lock.script,
          .driver = lock.driver,
          .store = storeOf(lock),
          .timeLimit = 6 * lease,
          .workerCount = 3,
          .work = {50ms, 50ms},
          .stagger = 150ms,
          .ttl = lease,
          .retry = 50ms,
          .session = lease,
          .exceptions = {{.id = holder, .work = DurationRange{900ms, 900ms}}}};
}

/// Finds the calls that the holder and the first waiter make for the lock.
class CallFinder final : public Overseer {
 public:
  struct Call {
    WorkerId worker;
    Step step;
    /// Of a library, whose polls would make any other count differ from run to run.
    std::optional<std::string> verb;
    std::int32_t nth;
    std::string text;
  };

  using Overseer::Overseer;

  void begin(const RunHeader& header) override {
    texts_ = header.texts;
    isDriven_ = header.lock.isDriven();
  }
  bool readsTexts() const override { return true; }
  void show(std::span<const Event> events, Time /*now*/) override {
    for (const Event& event : events) {
      if (event.worker == holder && event.kind == Kind::Granted && !granting) granting = last_;
      if (event.kind == Kind::Called && number(event.worker) <= number(waiter) &&
          !isOfTheSale(event) && nodeNumber(event.server) <= 1)
        note(event);
    }
  }

  /// The first time that each worker sends each of its commands.
  std::vector<Call> calls;
  /// The holder's last before its grant.
  std::optional<Call> granting;

 private:
  void note(const Event& event) {
    constexpr std::size_t mostCalls = 32;
    const std::string_view text = (*texts_)[event.command];
    // Neither the end of a script's subscription is a step, nor what a library sends unasked.
    if (event.line == 0 || (isDriven_ && event.detail != 0 && event.step != Step::Renew)) return;
    std::string verb{text.substr(0, text.find(' '))};
    if (verb == "EVALSHA") verb = "EVAL";
    const std::string counted = isDriven_ ? verb : "";
    const Call call{event.worker, event.step, isDriven_ ? std::optional{verb} : std::nullopt,
                    ++counts_[{event.worker, event.step, counted}], std::string{text}};
    if (event.worker == holder) last_ = call;
    // A release is the same for both, but a try finds the lock free or taken.
    const WorkerId whose = event.step == Step::Acquire ? event.worker : WorkerId::None;
    // A library's calls have no lines. It may send one twice, before and after it makes a parent.
    const std::string name{isDriven_ ? (*texts_)[event.name] : ""};
    const int mostAlike = isDriven_ && event.step == Step::Acquire ? 2 : 1;
    if (calls.size() < mostCalls &&
        ++seen_[{whose, event.step, event.line, verb, event.step == Step::Acquire ? name : ""}] <=
            mostAlike)
      calls.push_back(call);
  }

  std::shared_ptr<Texts> texts_;
  bool isDriven_ = false;
  std::map<std::tuple<WorkerId, Step, std::string>, std::int32_t> counts_;
  std::map<std::tuple<WorkerId, Step, std::uint16_t, std::string, std::string>, int> seen_;
  std::optional<Call> last_;
};

std::vector<AuditRow> planRows(const Scenario& queue, const CallFinder& finder) {
  std::vector<AuditRow> rows;
  const auto add = [&](AuditCheck check, const CallFinder::Call* call = nullptr) -> Scenario& {
    AuditRow& row = rows.emplace_back(check, queue);
    if (call != nullptr)
      row.call = fmt::format("w{} {}: {}", number(call->worker), nameOf(call->step), call->text);
    row.scenario.title = fmt::format("{}: {}", queue.recipe, nameOf(check));
    return row.scenario;
  };
  const auto addFault = [&](AuditCheck check, const Fault& fault,
                            const CallFinder::Call* call = nullptr) {
    const std::optional<Step> step = fault.before ? fault.before : fault.after;
    if (canApply(fault, queue) && (!step || std::ranges::contains(stepsOf(queue), *step)))
      add(check, call).faults = {fault};
  };

  Scenario& contention = add(AuditCheck::Contention);
  contention.workerCount = 5;
  contention.requests = 4;
  contention.work = {0ms, 30ms};
  contention.stagger = {};
  contention.exceptions.clear();
  const LockDesign& lock = validate(queue).lock;
  // A driver need not have a shared mode.
  if (lock.sharesReads && !lock.isDriven())
    contention.exceptions = {{.id = holder, .mode = Mode::Read},
                             {.id = waiter, .mode = Mode::Read}};
  add(AuditCheck::GivesUp).exceptions.push_back({.id = waiter, .patience = 400ms});
  using enum FaultKind;
  addFault(AuditCheck::HolderKilled, {.kind = Kill, .worker = holder, .at = 600ms});
  addFault(AuditCheck::WaiterKilled, {.kind = Kill, .worker = waiter, .at = 600ms});
  addFault(AuditCheck::WaiterExpired, {.kind = Expire, .worker = waiter, .at = 600ms});
  for (const auto& [check, kind] :
       {std::pair{AuditCheck::LoseRequest, LoseRequest}, {AuditCheck::LoseReply, LoseReply}}) {
    for (const CallFinder::Call& call : finder.calls)
      addFault(check,
               {.kind = kind,
                .worker = call.worker,
                .before = call.step,
                .nth = call.nth,
                .command = call.verb},
               &call);
  }
  const Duration pastTheLease = queue.ttl + (lock.isDriven() ? 650ms : 1s);
  addFault(AuditCheck::HolderPaused,
           {.kind = Pause, .worker = holder, .after = Step::Read, .lasts = pastTheLease});
  if (const auto& call = finder.granting) {
    addFault(AuditCheck::LateGrant,
             {.kind = Pause,
              .worker = holder,
              .after = call->step,
              .nth = call->nth,
              .lasts = pastTheLease,
              .command = call->verb},
             &*call);
    // The others hold for long enough that it wakes in the middle of that.
    if (rows.back().check == AuditCheck::LateGrant) rows.back().scenario.work = {900ms, 900ms};
  }
  return rows;
}

void judge(AuditRow& row, const Report& report) {
  using enum AuditRow::Outcome;
  const Verdicts& verdicts = report.verdicts();
  const bool isPaused = row.check == AuditCheck::HolderPaused || row.check == AuditCheck::LateGrant;
  const bool mayWaitALease = row.check == AuditCheck::HolderKilled ||
                             row.check == AuditCheck::WaiterKilled ||
                             row.check == AuditCheck::WaiterExpired;
  const Duration lease = row.scenario.ttl;
  // A library has pauses of its own, between tries and before it reconnects.
  const int tenthsThatMayPass = mayWaitALease ? 15 : recipeOf(row.scenario).lock.isDriven() ? 7 : 4;
  const std::int64_t served = report.requests.served();
  row.detail = {phrase::auditWentOn, {served, report.requests.started, report.longestStall}};
  const auto isBeforeTheLeaseEnds = [&](const Finding& finding) {
    return finding.kind == FindingKind::TwoHolders && finding.at < lease / 2;
  };
  if (isPaused && std::ranges::none_of(report.findings, isBeforeTheLeaseEnds) &&
      verdicts.exclusion == Verdict::Violated && verdicts.progress != Verdict::Violated) {
    row.outcome = Inherent;
    row.detail = {verdicts.stock == Verdict::Violated ? phrase::auditStockBroke
                                                      : phrase::auditStockSurvived};
  } else if (verdicts.any(Verdict::Violated)) {
    row.outcome = Violated;
    const auto isGrave = [](const Finding& finding) {
      return finding.kind != FindingKind::Starved && finding.kind != FindingKind::ForeignRelease;
    };
    const auto finding = std::ranges::find_if(report.findings, isGrave);
    row.detail = finding != report.findings.end() ? finding->cause.text : report.headline.title;
  } else if (!report.driverTroubles.empty()) {
    row.outcome = Error;
    row.detail = joined(report.driverTroubles.front().text, row.detail);
  } else if (report.ending != Ending::Finished) {
    row.outcome = Slow;
    row.detail.phrase = phrase::auditNeverEnded;
  } else if (served == 0 && row.check == AuditCheck::Contention) {
    row.outcome = Violated;
  } else if (!row.call.empty() && row.scenario.faults.front().command &&
             !report.faultsMissed.empty()) {
    // A library need not send the same calls every time.
    row.outcome = Unknown;
    row.detail = report.faultsMissed.front().text;
  } else if (!isPaused && report.longestStall > lease * tenthsThatMayPass / 10) {
    row.outcome = Slow;
  }
  row.report = report;
}

std::optional<Search> ordersOf(const Scenario& lock) {
  return partForAllOrders(
      {.scenario = queueFor(lock),
       .faults = {FaultKind::Kill, FaultKind::LoseRequest, FaultKind::LoseReply}});
}

/// What is found is then played on the audit's own engine. With no find, the run is an ordinary
/// one.
void tryEveryOrder(AuditRow& row, const Search& search, const Searcher& searcher,
                   const Player& player, const std::function<void()>& check) {
  const Exploration result = searcher(search, [&](double /*share*/) { check(); });
  if (result.bug) row.scenario = result.bug->scenario;
  row.scenario.title = fmt::format("{}: {}", row.scenario.recipe, nameOf(row.check));
  judge(row, Overseer{check}.play(player, row.scenario));
  if (row.outcome != AuditRow::Outcome::Ok) {
    if (result.bug) row.detail = joined(row.detail, verdictOf(result));
    return;
  }
  row.detail = verdictOf(result);
  if (result.coverage->cap != Coverage::Cap::None) row.outcome = AuditRow::Outcome::Unknown;
}

}  // namespace

std::vector<AuditRow> planAudit(const Scenario& lock, const Player& player,
                                const std::function<void()>& check) {
  const Scenario queue = queueFor(lock);
  CallFinder finder{check};
  finder.play(player, queue);
  std::vector<AuditRow> rows = planRows(queue, finder);
  if (const std::optional<Search> orders = ordersOf(lock))
    rows.emplace_back(AuditCheck::AllOrders, fitForMoves(orders->scenario));
  return rows;
}

void playRow(AuditRow& row, const Player& player, const Searcher& searcher,
             const std::function<void()>& check) {
  try {
    row.check == AuditCheck::AllOrders
        ? tryEveryOrder(row, *ordersOf(row.scenario), searcher, player, check)
        : judge(row, Overseer{check}.play(player, row.scenario));
  } catch (const InputError& error) {
    if (row.scenario.faults.empty() && row.check != AuditCheck::AllOrders) throw;
    row.outcome = AuditRow::Outcome::Error;
    row.detail = {phrase::verbatim, {std::string{error.what()}}};
  }
}

}  // namespace locklab
