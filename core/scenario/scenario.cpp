#include "core/scenario/scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/random.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

const WorkerException noException;

Workload workloadWith(const Scenario& all, WorkerId id, const WorkerException& own) {
  const bool timed = all.duration && !own.requests;
  return {
      .start = own.start.value_or(all.stagger * (number(id) - 1)),
      .work = own.work.value_or(all.work),
      .think = own.think.value_or(all.think),
      .latency = own.latency.value_or(all.latency),
      .requests = timed ? unlimitedRequests : own.requests.value_or(all.requests.value_or(1)),
      .lastStart = timed ? *all.duration : Time::max(),
      .takes = own.takes ? *own.takes : all.takes,
      .gap = own.gap.value_or(all.gap),
      .patience = own.patience ? own.patience : all.patience,
      .ttl = own.ttl.value_or(all.ttl),
      .mode = own.mode.value_or(all.mode),
      .commit = own.commit.value_or(all.commit),
  };
}

void checkExists(const Scenario& scenario, WorkerId id, const Origins& origins,
                 std::string_view key) {
  if (scenario.has(id)) return;
  refuse(
      origins, key,
      Error::tr("expected a worker from 1 to {} (workers.count), found {}.", scenario.workerCount,
                id == WorkerId::None ? "none" : fmt::to_string(number(id))));
}

/// Each of these keys belongs to some kinds of fault only.
void checkExtras(const Fault& fault) {
  using enum FaultKind;
  const auto check = [&](std::string_view key, bool isSet, std::initializer_list<FaultKind> kinds,
                         bool required) {
    const bool applies = std::ranges::count(kinds, *fault.kind) > 0;
    if (applies && required && !isSet)
      refuse(fault.origins, key, Error::tr("is missing, and {} needs it.", nameOf(*fault.kind)));
    if (applies || !isSet) return;
    std::vector<std::string_view> names;
    for (const FaultKind kind : kinds) names.push_back(nameOf(kind));
    refuse(fault.origins, key, Error::tr("applies only to {}.", listOf(names)));
  };
  check("fault.for", fault.lasts.has_value(), {Kill, KillProcess, Pause, Partition, Delay}, false);
  check("fault.by", fault.by.has_value(), {Delay, ClockJump}, true);
  check("fault.from", fault.from.has_value(), {Partition}, false);
  check("fault.server", fault.server.has_value(), {RestartServer}, true);
}

void checkFault(const Scenario& scenario, const Fault& fault) {
  const auto reject = [&](std::string_view key, std::string_view problem) {
    refuse(fault.origins, key, problem);
  };
  if (!fault.kind)
    reject("fault.do", Error::tr("is missing. Say what happens, as in do = \"kill\"."));
  if ((fault.at ? 1 : 0) + (fault.before ? 1 : 0) + (fault.after ? 1 : 0) != 1) {
    reject("fault",
           Error::tr("expected exactly one of at = TIME, before = STEP and after = STEP."));
  }
  if (fault.at && (fault.nth || fault.command))
    reject(fault.nth ? "fault.nth" : "fault.command",
           Error::tr("counts steps, so it needs before or after."));
  checkExtras(fault);
  if (losesACall(*fault.kind) && !fault.before)
    reject("fault.do", Error::tr("a loss needs before = STEP, to name the call."));
  if (fault.kind == FaultKind::Resume && (!fault.at || fault.worker == WorkerId::Holder)) {
    reject("fault.do", Error::tr("resume needs at = TIME and a worker's number."));
  }
  if (fault.kind == FaultKind::KillProcess && scenario.processes == 0) {
    reject("fault.do",
           Error::tr(
               "kill-process needs workers.processes above 0, or it would kill the lab itself."));
  }

  if (fault.at && !hitsOneWorker(*fault.kind)) {
    if (fault.worker != WorkerId::None)
      reject("fault.worker", Error::tr("does not apply: this fault hits all workers."));
  } else if (fault.worker != WorkerId::Holder) {
    checkExists(scenario, fault.worker, fault.origins, "fault.worker");
  } else if (!fault.at) {
    reject("fault.worker", Error::tr("expected a number: \"holder\" works only with at = TIME."));
  }
}

}  // namespace

std::vector<std::string_view> namesIn(ServerSet set) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < serverNames.size(); ++i) {
    if (contains(set, static_cast<Server>(i))) names.push_back(serverNames[i]);
  }
  return names;
}

void Scenario::use(Script own) {
  recipe = withoutControls(own.file.substr(own.file.rfind('/') + 1));
  script = std::move(own);
}

Workload Scenario::workloadOf(WorkerId id) const {
  const auto found = std::ranges::find(exceptions, id, &WorkerException::id);
  return workloadWith(*this, id, found == exceptions.end() ? noException : *found);
}

std::vector<Workload> Scenario::workloads() const {
  std::vector<Workload> all;
  all.reserve(workerCount);
  for (std::int32_t i = 0; i < workerCount; ++i)
    all.push_back(workloadWith(*this, workerAt(i), noException));
  for (const WorkerException& own : exceptions) {
    if (has(own.id)) all[indexOf(own.id)] = workloadWith(*this, own.id, own);
  }
  return all;
}

bool Scenario::anyWorker(const std::function<bool(const Workload&)>& test) const {
  return (std::ssize(exceptions) < workerCount &&
          test(workloadWith(*this, workerAt(0), noException))) ||
         std::ranges::any_of(exceptions, [&](const WorkerException& own) {
           return test(workloadWith(*this, own.id, own));
         });
}

std::vector<std::string> Scenario::lockNames() const {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  anyWorker([&](const Workload& workload) {
    for (const std::string& name : workload.takes) {
      if (seen.insert(name).second) names.push_back(name);
    }
    return false;
  });
  return names;
}

bool Scenario::hasReaders() const {
  return anyWorker([](const Workload& own) { return own.mode == Mode::Read; });
}

bool Scenario::hasLateCommits() const {
  return anyWorker([](const Workload& own) {
    return own.commit == Commit::AfterRelease && own.mode == Mode::Write;
  });
}

bool Scenario::hasNestedTakes() const {
  return anyWorker([](const Workload& own) { return own.takes.size() > 1; });
}

std::uint64_t Scenario::seedOf(Draw purpose, WorkerId worker, std::uint32_t serial) const {
  constexpr std::uint64_t purposes = 3;
  return mix(mix(mix(seed) + number(worker)) + purposes * serial +
             static_cast<std::uint64_t>(purpose));
}

void refuse(const Origins& origins, std::string_view key, std::string_view problem) {
  auto origin = origins.find(key);
  if (origin == origins.end()) origin = origins.find("");
  const std::string place = origin == origins.end() ? "" : origin->second + ": ";
  throw InputError(withoutControls(fmt::format("{}{}: {}", place, key, problem)));
}

void checkConsistency(const Scenario& scenario) {
  if (scenario.recipe.empty()) {
    refuse(scenario.origins, "recipe",
           Error::tr("is missing. Name one, as in recipe = \"redis-token\"."));
  }
  if (scenario.requests && scenario.duration) {
    refuse(scenario.origins, "workers.duration",
           Error::tr("stands instead of workers.requests. Keep one."));
  }
  std::set<WorkerId> seen;
  for (const WorkerException& exception : scenario.exceptions) {
    checkExists(scenario, exception.id, exception.origins, "worker.id");
    if (!seen.insert(exception.id).second) {
      refuse(exception.origins, "worker.id",
             Error::tr("this worker already has a [[worker]] table."));
    }
  }
  if (const std::size_t locks = scenario.lockNames().size(); locks > mostLocks) {
    refuse(scenario.exceptions.back().origins, "worker.takes",
           Error::tr("a run has at most {} locks, and this one has {}.", mostLocks, locks));
  }
  std::map<WorkerId, std::size_t> byCommand;
  for (const Fault& fault : scenario.faults) {
    checkFault(scenario, fault);
    if (fault.command && ++byCommand[fault.worker] > mostFaultsByCommand)
      refuse(fault.origins, "fault.command",
             Error::tr("at most {} of one worker's faults can have this.", mostFaultsByCommand));
  }
}

}  // namespace locklab
