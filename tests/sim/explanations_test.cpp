#include <QTest>

#include "core/recipes/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/fact_check.h"
#include "tests/support/random_scenario.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Scenario without(Scenario scenario, const FactCheck::Blamed& blamed) {
  const auto isBlamed = [&](const Fault& fault) {
    const bool hitsIt = fault.kind == FaultKind::KillProcess
                            ? scenario.inSameProcess(fault.worker, blamed.worker)
                            : blamed.worker == WorkerId::None || fault.worker == blamed.worker;
    return hitsIt && std::ranges::count(blamed.kinds, *fault.kind) > 0;
  };
  std::erase_if(scenario.faults, isBlamed);
  return scenario;
}

/// Whether the same workers go wrong at the same moments, with no other fault to blame for it.
bool happensAllTheSame(const Finding& finding, const FactCheck& facts, const Played& other) {
  return std::ranges::any_of(other.report.findings, [&](const Finding& again) {
    if (again.kind != finding.kind || again.workers != finding.workers ||
        again.cause.blames != finding.cause.blames || std::chrono::abs(again.at - finding.at) > 1ms)
      return false;
    // A fault that is enough by itself is a cause, even if a deadlock would have been one too.
    if (std::ranges::contains(other.report.findings, FindingKind::Deadlock, &Finding::kind))
      return false;
    const FactCheck otherFacts{*other.record, again};
    return otherFacts.blamedFaults.empty() &&
           std::chrono::abs(otherFacts.lostAt - facts.lostAt) <= 1ms;
  });
}

QString flawIn(const Finding& finding, const Played& run, const Scenario& scenario) {
  const FactCheck facts{*run.record, finding};
  if (!facts.falsehood.isEmpty()) return facts.falsehood;
  for (const FactCheck::Blamed& blamed : facts.blamedFaults) {
    const Scenario spared = without(scenario, blamed);
    if (spared.faults.size() == scenario.faults.size())
      return "it blames a fault that there was not";
    if (happensAllTheSame(finding, facts, Recorder{}.simulate(spared)))
      return "it blames a harmless fault";
  }
  return {};
}

QString flawInVerdicts(const Played& run, Scenario scenario) {
  const Report& report = run.report;
  if (report.ending == Ending::Finished && report.verdicts().progress != Verdict::Ok)
    return "a finished run has no verdict on its progress";
  const auto waiting = std::ranges::count(run.state().workers, Phase::Waiting, &WorkerState::phase);
  if (report.ending == Ending::TimeLimit && report.verdicts().exclusion != Verdict::None &&
      std::ssize(report.waiting) != waiting)
    return "it does not say who was waiting";

  if (report.ending == Ending::Stuck) {
    Recorder patient;
    patient.interactive = true;
    scenario.timeLimit = report.elapsed + 5s;
    const Played longer = patient.simulate(scenario);
    if (longer.state().grants != run.state().grants ||
        longer.report.verdicts().progress != Verdict::Violated)
      return "it was not stuck";
  }
  return {};
}

}  // namespace

/// What the lab says of random faulty runs, held against their histories and against the same runs
/// without the blamed fault. LOCKLAB_SCENARIOS sets how many are tried for each recipe.
class ExplanationsTest : public QObject {
  Q_OBJECT
 private slots:
  void eachIsTrueAndBlamesTheCause_data() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<bool>("isWider");
    for (const RecipeInfo& recipe : catalogue()) {
      const std::string name{recipe.name};
      QTest::addRow("%s", name.c_str()) << name.c_str() << false;
      QTest::addRow("%s wider", name.c_str()) << name.c_str() << true;
    }
  }

  void eachIsTrueAndBlamesTheCause() {
    QFETCH(QString, recipe);
    QFETCH(bool, isWider);
    const int count = std::max(qEnvironmentVariableIntValue("LOCKLAB_SCENARIOS"), 150);
    QStringList flaws;
    // The first few are rare runs that look stuck and are not, or in which a harmless fault is
    // near.
    std::vector seeds{854, 1467, 1841, 4637, 4732, 5814, 7949, 7973};
    for (int seed = 0; seed < count; ++seed) seeds.push_back(seed);
    for (const int seed : seeds) {
      const Scenario scenario =
          (isWider ? randomWiderScenario : randomScenario)(recipe.toStdString(), seed);
      const Played run = Recorder{}.simulate(scenario);
      const auto note = [&](const QString& flaw, const std::string& text) {
        if (flaw.isEmpty()) return;
        flaws << QString{"seed %1: %2. %3"}.arg(seed).arg(flaw, text.c_str());
        if (flaws.size() == 1) qWarning("%s", toToml(scenario).c_str());
      };
      note(flawInVerdicts(run, scenario), {});
      for (const Finding& finding : run.report.findings)
        note(flawIn(finding, run, scenario), render(finding.cause.text));
    }
    QVERIFY2(flaws.isEmpty(), qPrintable(flaws.mid(0, 3).join('\n')));
  }
};

LOCKLAB_TEST(ExplanationsTest)
#include "explanations_test.moc"
