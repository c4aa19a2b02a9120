#include "core/exercise/marking.h"

#include <algorithm>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "core/study/orders.h"
#include "core/study/search.h"
#include "core/study/shrink.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

constexpr std::int32_t mostMarkedWorkers = 200;
constexpr std::size_t mostMarkedEvents = 2'000'000;

/// Stops a run that is far longer than any answer needs, at the same event on every machine.
class Invigilator final : public Overseer {
 public:
  using Overseer::Overseer;

  void show(std::span<const Event> events, Time /*now*/) override { events_ += events.size(); }
  bool wantsStop() override { return events_ > mostMarkedEvents || Overseer::wantsStop(); }

 private:
  std::size_t events_ = 0;
};

void checkFixedSettings(const Exercise& exercise, const Scenario& answer) {
  const Scenario starter = parseScenario(exercise.starter, exercise.name);
  const auto isFree = [&](std::string_view key) {
    return key == "title" || key == "seed" || std::ranges::contains(exercise.freeKeys, key);
  };
  const auto compare = [&]<class Table>(const Table& own, const Table& given) {
    for (const Key<Table>& key : keysOf<Table>()) {
      if (isFree(key.name) || key.name == "worker.id" || key.print(own) == key.print(given))
        continue;
      refuse(own.origins, key.name,
             key.print(given) ? Error::tr("this exercise fixes it at {}.", *key.print(given))
                              : Error::tr("this exercise does not let you set it."));
    }
  };
  const auto textOf = [](const Scenario& scenario) {
    return scenario.script ? scenario.script->text : "";
  };
  if (textOf(answer) != textOf(starter))
    refuse(answer.origins, "script", Error::tr("this exercise does not let you set it."));
  compare(answer, starter);
  for (std::int32_t i = 0; i < std::min(answer.workerCount, mostMarkedWorkers); ++i) {
    const auto exceptionIn = [&](const Scenario& scenario) {
      const auto own = std::ranges::find(scenario.exceptions, workerAt(i), &WorkerException::id);
      return own != scenario.exceptions.end() ? *own : WorkerException{.origins = scenario.origins};
    };
    compare(exceptionIn(answer), exceptionIn(starter));
  }
  if (answer.workerCount > mostMarkedWorkers)
    refuse(answer.origins, "workers.count",
           Error::tr("an answer has at most {} workers.", mostMarkedWorkers));
  const auto fixedFaults = [&](const Scenario& scenario) {
    Scenario only{.faults = scenario.faults};
    std::erase_if(only.faults, [&](const Fault& fault) {
      return std::ranges::contains(exercise.freeFaults, fault.kind);
    });
    return only;
  };
  if (const Scenario own = fixedFaults(answer); toToml(own) != toToml(fixedFaults(starter))) {
    std::vector<std::string_view> names;
    names.reserve(exercise.freeFaults.size());
    for (const FaultKind kind : exercise.freeFaults) names.push_back(nameOf(kind));
    refuse(own.faults.empty() ? answer.origins : own.faults.back().origins, "fault",
           names.empty() ? Error::tr("this exercise does not let you set it.")
                         : Error::tr("this exercise lets you use only {}.", listOf(names)));
  }
}

std::optional<Message> missedClaim(const Exercise::Check& check, const Report& report) {
  for (const Claim& claim : check.claims) {
    if (!claim.holdsIn(report))
      return Message{phrase::markExpected, {claim.text(), claim.valueIn(report)}};
  }
  return {};
}

/// A script must keep each property about which the check has no claim of its own.
std::optional<Message> flawIn(const Exercise::Check& check, const Report& report) {
  const std::array<std::vector<FindingKind>, 3> signs{
      {{FindingKind::TwoHolders, FindingKind::OverCapacity},
       {FindingKind::LostUpdate, FindingKind::ChangedUnderReader},
       {FindingKind::Stuck}}};
  for (const Property property : {Property::Exclusion, Property::Stock, Property::Progress}) {
    const Verdict verdict = verdictOn(property, report.verdicts());
    if (std::ranges::contains(check.claims, nameOf(property), &Claim::key)) continue;
    if (property == Property::Progress && verdict == Verdict::Unknown)
      return Message{phrase::markNeverEnded};
    if (verdict != Verdict::Violated) continue;
    const auto finding = std::ranges::find_first_of(
        report.findings, signs[std::to_underlying(property)], {}, &Finding::kind);
    return finding != report.findings.end() ? finding->cause.text : report.headline.title;
  }
  return missedClaim(check, report);
}

class Marker {
 public:
  Marker(const Exercise& exercise, const Player& simulate, const Searcher& search,
         const std::function<void(double)>& onProgress)
      : exercise_(exercise), simulate_(simulate), search_(search), onProgress_(onProgress) {}

  bool passesWithScenario(const Scenario& answer) {
    validate(answer);
    checkFixedSettings(exercise_, answer);
    const Report report = play(answer);
    return std::ranges::all_of(exercise_.checks, [&](const Exercise::Check& check) {
      marking.goal = check.goal;
      return accepts(missedClaim(check, report));
    });
  }

  bool passesWithScript(const Script& script) {
    Scenario basic{.timeLimit = 20s,
                   .workerCount = 3,
                   .stagger = 20ms,
                   .ttl = 1s,
                   .session = 1s,
                   .exceptions = {{.id = WorkerId{3}, .start = 5s}}};
    basic.use(script);
    if (validate(basic).lock.server != exercise_.server)
      script.fail(1, Error::tr("this exercise needs server = \"{}\".", nameOf(*exercise_.server)));
    // Whatever else a teacher asks for, a lock keeps one worker out and lets another in.
    const Report report = play(basic);
    if (!accepts(flawIn({}, report))) return false;
    if (report.workers.front().grants == 0 || report.workers.back().grants == 0)
      return accepts(Message{phrase::markRefused});
    return std::ranges::all_of(exercise_.checks, [&](const Exercise::Check& check) {
      share_ += 1 / static_cast<double>(exercise_.checks.size() + 1);
      marking.goal = check.goal;
      Scenario scenario = check.scenario;
      scenario.use(script);
      if (check.runs > 0)
        return survivesSearch(check, scenario) && survivesAllOrders(check, scenario);
      marking.basis = Marking::Basis::Runs;
      return accepts(flawIn(check, play(scenario)));
    });
  }

  Marking marking;
  /// Of a pass: what each of its searches has at least done.
  std::optional<Marking::Basis> weakestSearch;

 private:
  bool survivesAllOrders(const Exercise::Check& check, const Scenario& scenario) {
    // Three workers that lose calls to ZooKeeper have a million states.
    const bool isVast =
        exercise_.server == Server::ZooKeeper && std::ranges::any_of(check.faults, losesACall);
    std::optional<Search> part =
        partForAllOrders({.scenario = scenario, .faults = check.faults}, isVast ? 2 : 3);
    // A check that has its own claim about a verdict may allow what the search would stop at.
    const auto isAVerdict = [](const Claim& claim) {
      return std::ranges::contains(propertyNames, claim.key());
    };
    if (!part || std::ranges::any_of(check.claims, isAVerdict)) {
      weakestSearch = Marking::Basis::Sample;
      return true;
    }
    // A class has many files, which share the cores.
    part->all->mostBytes = 5 << 20;
    part->all->threads = 1;
    part->all->reportsStalls = false;
    const Exploration result = search_(*part, [this](double /*share*/) { onProgress_(share_); });
    marking.basis = Marking::Basis::AllOrders;
    if (result.bug) return accepts(flawIn({}, play(result.bug->scenario)));
    if (result.coverage->cap != Coverage::Cap::None) weakestSearch = Marking::Basis::Sample;
    weakestSearch = weakestSearch.value_or(Marking::Basis::AllOrders);
    return true;
  }

  bool survivesSearch(const Exercise::Check& check, const Scenario& scenario) {
    marking.basis = Marking::Basis::Sample;
    const Candidates candidates{{.scenario = scenario, .faults = check.faults}};
    for (std::int64_t run = 0; run < check.runs; ++run) {
      const Scenario candidate = candidates.at(run);
      const std::optional<Message> flaw = flawIn(check, play(candidate));
      if (!flaw) continue;
      const Scenario smallest = shrink(candidate, [&](const Scenario& simpler) {
        const std::optional<Message> own = flawIn(check, play(simpler));
        return own && own->phrase == flaw->phrase;
      });
      return accepts(flawIn(check, play(smallest)));
    }
    return true;
  }

  Report play(const Scenario& scenario) {
    marking.scenario = scenario;
    return Invigilator{[this] { onProgress_(share_); }}.play(simulate_, scenario);
  }

  bool accepts(const std::optional<Message>& flaw) {
    if (flaw) marking.reason = *flaw;
    return !flaw;
  }

  const Exercise& exercise_;
  const Player& simulate_;
  const Searcher& search_;
  const std::function<void(double)>& onProgress_;
  double share_ = 0;
};

}  // namespace

Message Marking::method() const {
  if (basis == Basis::Runs) return {};
  if (basis == Basis::Sample) return {hasPassed ? phrase::markSampled : phrase::markFoundBySample};
  return {hasPassed ? phrase::markTriedAllOrders : phrase::markFoundInAnOrder};
}

Marking markAnswer(const Exercise& exercise, std::string_view answer, const std::string& file,
                   const Player& simulate, const Searcher& search,
                   const std::function<void(double)>& onProgress) {
  Marker marker{exercise, simulate, search, onProgress};
  try {
    if (exercise.wantsAScript() ? marker.passesWithScript({answer, file})
                                : marker.passesWithScenario(parseScenario(answer, file)))
      return {.hasPassed = true, .basis = marker.weakestSearch.value_or(Marking::Basis::Runs)};
  } catch (const InputError& error) {
    marker.marking.reason = {phrase::verbatim, {std::string{error.what()}}};
  }
  return marker.marking;
}

}  // namespace locklab
