#include "ui/window/bug_menu.h"

#include <QMessageBox>
#include <QPushButton>

#include "core/scenario/keys.h"
#include "core/study/orders.h"
#include "ui/controls/job.h"
#include "ui/form/scenario_form.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

// The form shows every key, so one that stands at its default counts as unset.
Scenario withDefaultsUnset(Scenario scenario) {
  const Scenario defaults;
  scenario.origins.clear();
  for (const Key<Scenario>& key : keysOf<Scenario>()) {
    if (key.print(scenario) != key.print(defaults)) scenario.origins.emplace(key.name, "");
  }
  return scenario;
}

}  // namespace

BugMenu::BugMenu(QWidget* page, Runner& runner, Session& session, ScenarioForm& form)
    : QMenu(page), runner_(runner), form_(form) {
  using enum FaultKind;
  setObjectName("bugMenu");
  const auto offer = [&](const QString& text, const std::vector<FaultKind>& faults) {
    addAction(text, this, [this, &session, faults] {
      // Later, so that the search does not begin inside the stopping run's last frame.
      session.stopThen(
          [this, faults] { QTimer::singleShot(0, this, [this, faults] { find(faults); }); }, this);
    });
  };
  offer(tr("In timing alone"), {});
  offer(tr("With crashes"), {Kill});
  offer(tr("With pauses"), {Pause});
  offer(tr("With lost requests and replies"), {LoseRequest, LoseReply});
  offer(tr("With all of these"), {Kill, Pause, LoseRequest, LoseReply});
  addSeparator();
  addAction(tr("Audit: a fixed battery of faults"), this, &BugMenu::auditWanted,
            Qt::QueuedConnection);
  addAction(tr("You are the scheduler"), this, &BugMenu::schedulerWanted, Qt::QueuedConnection);
}

void BugMenu::find(const std::vector<FaultKind>& faults) {
  if (!form_.scenario()) return emit reported(form_.error());
  const Search search{
      .scenario = withDefaultsUnset(*form_.scenario()), .faults = faults, .triesOrdersFirst = true};
  std::optional<Exploration> result;
  emit reported(runJob(parentWidget(), tr("Looking for a bug…"), [&](const Progress& progress) {
    result = runner_.explore(search, progress);
  }));
  if (result) present(*result);
}

void BugMenu::present(const Exploration& result) {
  auto* box = new QMessageBox{parentWidget()};
  box->setObjectName("bug");
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setWindowTitle(tr("Find a bug"));
  box->setTextFormat(Qt::PlainText);
  box->addButton(QMessageBox::Close);
  if (!result.bug) {
    box->setText(say(verdictOf(result)));
    return box->open();
  }

  const Exploration::Bug& bug = *result.bug;
  QStringList lines;
  if (!bug.isAStall()) lines << tr("A violation of %1 was found.").arg(qs(nameOf(bug.violated)));
  if (!bug.report.findings.empty()) lines << say(bug.report.findings.front().cause.text);
  lines << say(verdictOf(result));
  lines << (bug.scenario.moves ? tr("Workers: %1. Moves: %2.")
                                     .arg(bug.scenario.workerCount)
                                     .arg(bug.scenario.moves->size())
                               : tr("Workers: %1. Faults: %2.")
                                     .arg(bug.scenario.workerCount)
                                     .arg(bug.scenario.faults.size())) +
               ' ' + tr("Running it replaces the scenario in the form.");
  if (!bug.hasMargins)
    lines << tr("It hangs on fine timing, so live servers may not show it every time.");
  box->setText(lines.join("\n\n"));
  for (const bool simulated : {true, false}) {
    QPushButton* run =
        box->addButton(simulated ? tr("Simulate it") : tr("Run it live"), QMessageBox::AcceptRole);
    run->setObjectName(simulated ? "simulateBug" : "runBugLive");
    connect(run, &QPushButton::clicked, this,
            [this, scenario = bug.scenario, simulated] { emit runWanted(scenario, simulated); });
  }
  box->open();
}

}  // namespace locklab::ui
