#include "ui/form/scenario_form.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/run/validate.h"
#include "ui/form/summary.h"
#include "ui/form/table_dialog.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

// Beyond this, a process for each worker is a choice to be made again.
constexpr int mostProcessesByDefault = 50;

}  // namespace

std::vector<KeyFields::Spec> ScenarioForm::mainFields() {
  std::vector<KeyFields::Choice> recipes;
  for (const RecipeInfo* recipe : allRecipes())
    recipes.push_back({say({recipe->title}), qs(recipe->name)});
  return {
      {"recipe", tr("Recipe"), tr("How the workers lock."), recipes, true},
      {"stock", tr("Stock"), tr("How many items there are to sell.")},
      {"workers.requests", tr("Requests each"), tr("A number, or unlimited."), {}, false, "1"},
      {"workers.count", tr("Workers"), tr("Each has its own connections and session.")},
      {"workers.processes", tr("In processes"),
       tr("0 runs the workers in threads of the app. A worker that is alone in a process is killed "
          "by SIGKILL and paused by SIGSTOP.")},
      {"workers.work", tr("Work"),
       tr("Between reading and writing the stock: 100ms, or a range such as 5ms..20ms.")},
      {"workers.stagger", tr("Start apart"),
       tr("Each worker starts this long after the one before.")},
      {"workers.think", tr("Think between requests"), tr("A time or a range."), {}, true},
      {"lock.permits",
       tr("Permits"),
       tr("How many workers may hold it at once. Above 1 they only work."),
       {},
       true},
      {"lock.session",
       tr("Session timeout"),
       tr("How long ZooKeeper keeps a silent worker's nodes."),
       {},
       true},
      {"lock.ttl", tr("TTL"), tr("How long the lock's key or row lasts.")},
      {"lock.retry", tr("Retry after"), tr("The pause between tries. 0ms spins.")},
      {"lock.fencing",
       tr("Fencing"),
       tr("Each grant carries a growing number, and the store refuses one lower than it has seen."),
       {{tr("off"), "false"}, {tr("on"), "true"}},
       true},
  };
}

std::vector<KeyFields::Spec> ScenarioForm::moreFields() {
  return {
      {"title", tr("Title"), tr("Names the scenario."), {}, true},
      {"store",
       tr("Keep the stock in"),
       tr("The server that holds the counter."),
       {{"Redis", "redis"}, {"ZooKeeper", "zookeeper"}, {"MySQL", "mysql"}},
       true},
      {"workers.takes", tr("Takes"),
       tr("The locks that a request takes, in order, such as a, b. A name that comes twice is "
          "taken again.")},
      {"workers.gap", tr("Gap between takes"), tr("Between a grant and the next take.")},
      {"workers.mode",
       tr("Mode"),
       tr("A reader reads the stock, works, and reads it again."),
       {{tr("writes"), "write"}, {tr("reads"), "read"}}},
      {"workers.patience",
       tr("Patience"),
       tr("How long each take waits before the request gives up."),
       {},
       false,
       tr("endless")},
      {"workers.commit",
       tr("Commit"),
       tr("After the release, the sale is a MySQL transaction that outlasts the lock."),
       {{tr("at once"), "at-once"}, {tr("after release"), "after-release"}},
       true},
      {"workers.latency", tr("Latency"), tr("Added each way, to every call and notification.")},
      {"workers.threads",
       tr("Threads each"),
       tr("Threads in each process."),
       {},
       false,
       tr("automatic")},
      {"workers.duration",
       tr("Duration"),
       tr("Instead of a number of requests: start new ones until this time."),
       {},
       false,
       tr("none")},
      {"time_limit", tr("Time limit"), tr("Ends the run, finished or not."), {}, false, tr("none")},
      {"seed", tr("Seed"), tr("Decides the times that are drawn from a range.")},
  };
}

ScenarioForm::ScenarioForm()
    : main_(new KeyFields{mainFields()}),
      more_(new KeyFields{moreFields()}),
      summary_(makeLabel("", "caption")),
      write_(makeButton("", "write", "link")),
      driver_(new QLineEdit),
      error_(makeLabel("", "error")),
      tableList_(new QVBoxLayout) {
  summary_->setWordWrap(true);
  summary_->setContentsMargins(0, 3, 0, 4);
  main_->addNote("recipe", summary_);
  driver_->setObjectName("driver");
  driver_->setAccessibleName(tr("Your driver's command"));
  driver_->setPlaceholderText(driver_->accessibleName());
  driver_->setToolTip(tr("Run by the shell, once for each worker. No file keeps it."));
  connect(driver_, &QLineEdit::textEdited, this, &ScenarioForm::check);
  main_->addNote("recipe", driver_);
  main_->addNote("recipe", write_);
  connect(write_, &QPushButton::clicked, this, &ScenarioForm::editorRequested);
  error_->setObjectName("formError");
  error_->setWordWrap(true);
  more_->hide();
  auto* showMore = makeButton(tr("▸ More settings"), "moreSettings", "link");
  auto* addFault = makeButton(tr("+ Add a fault"), "addFault", "link");
  auto* addWorker = makeButton(tr("+ Make one worker differ"), "addWorker", "link");

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout{page};
  layout->setContentsMargins({});
  layout->setSpacing(8);
  for (QWidget* part : std::initializer_list<QWidget*>{main_, error_, showMore, more_})
    layout->addWidget(part);
  layout->addLayout(tableList_);
  layout->addWidget(addFault);
  layout->addWidget(addWorker);
  layout->addStretch();
  setWidget(page);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusPolicy(Qt::NoFocus);

  connect(main_, &KeyFields::edited, this, &ScenarioForm::onEdited);
  connect(more_, &KeyFields::edited, this, &ScenarioForm::onEdited);
  connect(showMore, &QPushButton::clicked, this, [this, showMore] {
    more_->setVisible(more_->isHidden());
    showMore->setText(more_->isHidden() ? tr("▸ More settings") : tr("▾ More settings"));
  });
  connect(addFault, &QPushButton::clicked, this,
          [this] { edit(&Scenario::faults, tables_.faults.size()); });
  connect(addWorker, &QPushButton::clicked, this,
          [this] { edit(&Scenario::exceptions, tables_.exceptions.size()); });
}

void ScenarioForm::load(const Scenario& scenario) {
  main_->setLastChoice("recipe", static_cast<int>(allRecipes().size()),
                       scenario.script ? qs(scenario.recipe) : "");
  main_->load(scenario);
  more_->load(scenario);
  if (!scenario.driver.empty()) driver_->setText(qs(scenario.driver));
  expiry_ = scenario.expiry;
  processEach_ = scenario.processes == scenario.workerCount;
  tables_ = scenario;
  // From here on they belong to the form, not to lines of a file.
  for (Fault& fault : tables_.faults) fault.origins.clear();
  for (WorkerException& worker : tables_.exceptions) worker.origins.clear();
  listTables();
}

void ScenarioForm::loadIfValid(const Scenario& scenario) {
  try {
    validate(scenario);
  } catch (const InputError&) {
    return;
  }
  load(scenario);
}

QString ScenarioForm::error() const {
  return error_->text();
}

void ScenarioForm::setExpiry(bool expiry) {
  expiry_ = expiry;
  check();
}

void ScenarioForm::showGrantedSession(std::optional<Duration> granted) {
  main_->setLabel("lock.session", granted ? tr("Session timeout (granted: %1)").arg(rough(*granted))
                                          : tr("Session timeout"));
}

void ScenarioForm::onEdited(std::string_view key) {
  // An order belongs to the scenario in which it was found.
  tables_.moves.reset();
  if (key == "workers.requests") more_->setText("workers.duration", "");
  if (key == "workers.duration") main_->setText("workers.requests", "");
  const int workers = main_->text("workers.count").toInt();
  if (key == "workers.processes") processEach_ = main_->text(key).toInt() == workers;
  if (key == "workers.count" && processEach_ && workers > 0) {
    main_->setText("workers.processes",
                   QString::number(workers <= mostProcessesByDefault ? workers : 4));
  }
  check();
}

Scenario ScenarioForm::chosenLock() const {
  const std::string name = main_->text("recipe").toStdString();
  return {.recipe = name, .script = name == tables_.recipe ? tables_.script : std::nullopt};
}

Scenario ScenarioForm::read() {
  Scenario scenario{.recipe = tables_.recipe,
                    .script = tables_.script,
                    .driver = driver_->text().toStdString(),
                    .expiry = expiry_,
                    .exceptions = tables_.exceptions,
                    .faults = tables_.faults,
                    .moves = tables_.moves};
  main_->store(scenario);
  more_->store(scenario);
  // A field that the recipe hides keeps its text for the next recipe, but cannot be in the way.
  const RecipeInfo& recipe = recipeOf(scenario);
  scenario.fencing = scenario.fencing && recipe.has(RecipeInfo::Fences);
  if (!recipe.has(RecipeInfo::HasPermits)) scenario.permits = 1;
  scenario.expiry = scenario.expiry || recipe.lock.isDriven();
  scenario.store = storeOf(scenario);
  return scenario;
}

void ScenarioForm::check() {
  const RecipeInfo& recipe = recipeOf(chosenLock());
  write_->setText(recipe.lock.isScripted() ? tr("Edit the script…") : tr("Write your own lock…"));
  driver_->setVisible(recipe.needsADriversCommand());
  summary_->setText(say({recipe.summary}));
  main_->setShown("lock.session", recipe.lock.server == Server::ZooKeeper);
  main_->setShown("lock.ttl", (recipe.has(RecipeInfo::Expires) || recipe.lock.isDriven()) &&
                                  recipe.lock.server != Server::ZooKeeper);
  main_->setShown("lock.retry", recipe.has(RecipeInfo::Polls));
  main_->setShown("lock.fencing", recipe.has(RecipeInfo::Fences));
  main_->setShown("lock.permits", recipe.has(RecipeInfo::HasPermits));
  more_->setShown("store", !recipe.store);
  try {
    valid_ = read();
    validate(*valid_);
    error_->clear();
  } catch (const InputError& error) {
    valid_.reset();
    error_->setText(error.what());
  }
  error_->setVisible(!valid_);
  emit changed();
}

void ScenarioForm::listTables() {
  while (const std::unique_ptr<QLayoutItem> item{tableList_->takeAt(0)})
    item->widget()->deleteLater();
  const auto list = [this](auto tables) {
    for (std::size_t i = 0; i < (tables_.*tables).size(); ++i) {
      QPushButton* button =
          makeButton(Summary::of((tables_.*tables)[i]).join('\n'), "table", "item");
      connect(button, &QPushButton::clicked, this, [this, tables, i] { edit(tables, i); });
      tableList_->addWidget(button);
    }
  };
  list(&Scenario::faults);
  list(&Scenario::exceptions);
  check();
}

// An index past the end adds a table.
template <class Table>
void ScenarioForm::edit(std::vector<Table> Scenario::* tables, std::size_t index) {
  const bool isNew = index == (tables_.*tables).size();
  const auto save = [=, this](KeyFields& fields) {
    Table table;
    fields.store(table);
    // Checked by itself, so that a mistake in another table cannot keep this one from being mended.
    Scenario alone = read();
    alone.faults.clear();
    alone.moves.reset();
    // The step `commit` may be one worker's alone.
    std::erase_if(alone.exceptions, [](const WorkerException& own) {
      return std::is_same_v<Table, WorkerException> || !own.commit;
    });
    (alone.*tables).push_back(table);
    validate(alone);
    if (isNew) (tables_.*tables).emplace_back();
    (tables_.*tables)[index] = table;
    tables_.moves.reset();
    listTables();
  };
  const std::function<void()> remove = [=, this] {
    (tables_.*tables).erase((tables_.*tables).begin() + static_cast<std::ptrdiff_t>(index));
    listTables();
  };

  constexpr bool isFault = std::is_same_v<Table, Fault>;
  const Scenario scenario = valid_.value_or(chosenLock());
  auto* dialog =
      new TableDialog{this, isFault ? ScenarioForm::tr("Fault") : ScenarioForm::tr("One worker"),
                      isFault ? TableDialog::faultFields(scenario) : TableDialog::workerFields(),
                      save, isNew ? nullptr : remove};
  if (!isNew) dialog->fields().load((tables_.*tables)[index]);
  dialog->open();
}

}  // namespace locklab::ui
