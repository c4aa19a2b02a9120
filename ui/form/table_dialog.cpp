#include "ui/form/table_dialog.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/recipes/catalogue.h"
#include "core/run/validate.h"
#include "ui/form/summary.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

TableDialog::TableDialog(QWidget* parent, const QString& title,
                         const std::vector<KeyFields::Spec>& specs,
                         std::function<void(KeyFields&)> save, const std::function<void()>& remove)
    : QDialog(parent),
      fields_(new KeyFields{specs}),
      error_(makeLabel("", "error")),
      save_(std::move(save)) {
  setWindowTitle(title);
  setAttribute(Qt::WA_DeleteOnClose);
  error_->setWordWrap(true);
  error_->setMinimumSize(340, 48);

  auto* buttons = new QDialogButtonBox{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
  connect(buttons, &QDialogButtonBox::accepted, this, &TableDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  if (remove) {
    connect(buttons->addButton(tr("Remove"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
            this, [this, remove] {
              remove();
              reject();
            });
  }
  auto* layout = new QVBoxLayout{this};
  layout->addWidget(fields_);
  layout->addWidget(error_, 1);
  layout->addWidget(buttons);
}

void TableDialog::accept() {
  try {
    save_(*fields_);
    QDialog::accept();
  } catch (const InputError& error) {
    error_->setText(error.what());
  }
}

std::vector<KeyFields::Spec> TableDialog::faultFields(const Scenario& scenario) {
  const RecipeInfo& recipe = recipeOf(scenario);
  std::vector<KeyFields::Choice> kinds;
  kinds.reserve(faultNames.size());
  for (std::size_t i = 0; i < faultNames.size(); ++i)
    kinds.push_back({Summary::of(static_cast<FaultKind>(i)), qs(faultNames[i])});
  std::vector<KeyFields::Choice> moments{{"—", ""}};
  for (const Step step : stepsOf(scenario)) moments.push_back({qs(nameOf(step)), qs(nameOf(step))});
  std::vector<KeyFields::Choice> servers{{"—", ""}};
  for (const Server server : recipe.lock.servers())
    servers.push_back({qs(nameOf(server)), qs(nameOf(server))});
  return {
      {"fault.do", tr("What happens"), tr("The kind of fault."), kinds},
      {"fault.worker", tr("To worker"), tr("A number, or with a time, holder.")},
      {"fault.at", tr("At time"), tr("Give a time or a step, not both."), {}, false, "2s"},
      {"fault.for",
       tr("For"),
       tr("How long a death, pause, partition or delay lasts."),
       {},
       false,
       tr("good")},
      {"fault.before", tr("Or before step"), tr("Before the call is sent."), moments},
      {"fault.after", tr("Or after step"),
       tr("When the reply has come, before the worker acts on it."), moments},
      {"fault.command",
       tr("Only the command"),
       tr("Counts only calls with this verb, such as SET or create."),
       {},
       false,
       tr("any")},
      {"fault.nth", tr("Which such step"), tr("2 picks the worker's second."), {}, false, "1"},
      {"fault.by", tr("By"), tr("For delay and clock-jump. It may be negative.")},
      {"fault.from",
       tr("Cut off from"),
       tr("For partition: servers, with commas between them."),
       {},
       false,
       tr("all")},
      {"fault.server", tr("Server"), tr("For restart-server."), servers},
  };
}

std::vector<KeyFields::Spec> TableDialog::workerFields() {
  const QString help = tr("Leave it empty to keep the setting of all workers.");
  const QString same = tr("as the rest");
  return {
      {"worker.id", tr("Worker"), tr("Its number.")},
      {"worker.start", tr("Starts at"), help, {}, false, same},
      {"worker.work", tr("Work"), help, {}, false, same},
      {"worker.think", tr("Think"), help, {}, false, same},
      {"worker.latency", tr("Latency"), help, {}, false, same},
      {"worker.requests", tr("Requests"), help, {}, false, same},
      {"worker.takes", tr("Takes"), help, {}, false, same},
      {"worker.gap", tr("Gap between takes"), help, {}, false, same},
      {"worker.mode",
       tr("Mode"),
       help,
       {{same, ""}, {tr("writes"), "write"}, {tr("reads"), "read"}}},
      {"worker.patience", tr("Patience"), help, {}, false, same},
      {"worker.commit",
       tr("Commit"),
       help,
       {{same, ""}, {tr("at once"), "at-once"}, {tr("after release"), "after-release"}}},
      {"worker.ttl", tr("TTL"), help, {}, false, same},
  };
}

}  // namespace locklab::ui
