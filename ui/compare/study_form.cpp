#include "ui/compare/study_form.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

#include "core/recipes/catalogue.h"
#include "core/scenario/keys.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

constexpr int mostLatencyMs = 30;

}  // namespace

StudyForm::StudyForm()
    : recipesButton_(makeButton("", "recipes", "menu")),
      recipes_(new QMenu{this}),
      rounds_(makeChoice("rounds", tr("How many times each recipe runs"))),
      sweepKey_(makeChoice("sweepKey", tr("A setting to try at several values"))),
      sweepValues_(new QLineEdit),
      worker_(makeChoice("farWorker", tr("The worker whose latency the slider sets"))),
      latency_(new QSlider{Qt::Horizontal}),
      latencyText_(makeLabel("")) {
  recipes_->setObjectName("recipesMenu");
  recipesButton_->setMenu(recipes_);
  for (const int rounds : {1, 3, 5, 10})
    rounds_->addItem(rounds == 1 ? tr("Once") : tr("%1 rounds").arg(rounds), rounds);
  sweepKey_->addItem(tr("No sweep"));
  for (const Key<Scenario>& key : keysOf<Scenario>()) {
    // Whatever reads a number or a time can be swept.
    Scenario probe;
    const bool isTime = key.parse(probe, "1s");
    if (key.isText || (!isTime && !key.parse(probe, "1"))) continue;
    const char* values = !isTime                   ? "2, 5, 10, 20, 50"
                         : key.parse(probe, "0ms") ? "1ms, 10ms, 100ms"
                                                   : "500ms, 1s, 2s";
    sweepKey_->addItem(qs(key.name), values);
  }
  sweepValues_->setObjectName("sweepValues");
  sweepValues_->setAccessibleName(tr("The sweep's values, with commas between them"));
  sweepValues_->setFixedWidth(150);
  sweepValues_->hide();
  latency_->setObjectName("latency");
  latency_->setAccessibleName(tr("Latency each way, in milliseconds"));
  latency_->setMinimumWidth(80);
  latency_->setMaximumWidth(170);
  latency_->setPageStep(5);
  latency_->setTracking(false);
  latencyText_->setMinimumWidth(52);

  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(6);
  for (QWidget* part :
       std::initializer_list<QWidget*>{recipesButton_, rounds_, sweepKey_, sweepValues_})
    row->addWidget(part);
  row->addSpacing(14);
  for (QWidget* part : std::initializer_list<QWidget*>{makeLabel(tr("Latency of")), worker_,
                                                       latency_, latencyText_})
    row->addWidget(part);

  connect(recipes_, &QMenu::triggered, this, &StudyForm::showRecipes);
  connect(sweepKey_, &QComboBox::activated, this, [this](int index) {
    sweepValues_->setVisible(index > 0);
    sweepValues_->setText(sweepKey_->currentData().toString());
  });
  connect(sweepValues_, &QLineEdit::returnPressed, this, &StudyForm::submitted);
  connect(worker_, &QComboBox::activated, this, &StudyForm::showLatency);
  connect(latency_, &QSlider::sliderMoved, this,
          [this](int value) { latencyText_->setText(tr("%1 ms").arg(value)); });
  connect(latency_, &QSlider::valueChanged, this, &StudyForm::setLatency);
}

void StudyForm::load(const Scenario& scenario, const std::vector<std::string>& recipes) {
  scenario_ = scenario;
  recipes_->clear();
  std::vector<std::string> names;
  if (scenario.script) names.push_back(scenario.recipe);
  for (const RecipeInfo* recipe : allRecipes()) {
    if (!recipe->needsADriversCommand() || !scenario.driver.empty())
      names.emplace_back(recipe->name);
  }
  for (const std::string& name : names) {
    QAction* choice = recipes_->addAction(menuText(qs(name)));
    choice->setData(qs(name));
    choice->setCheckable(true);
    choice->setChecked(std::ranges::contains(recipes, name));
  }
  worker_->clear();
  for (int id = 1; id <= scenario.workerCount; ++id) worker_->addItem(tr("worker %1").arg(id));
  worker_->setCurrentIndex(
      scenario.exceptions.empty() ? 0 : number(scenario.exceptions.front().id) - 1);
  sweepKey_->setCurrentIndex(0);
  sweepValues_->hide();
  showRecipes();
  showLatency();
}

std::vector<std::string> StudyForm::recipes() const {
  std::vector<std::string> names;
  for (const QAction* choice : recipes_->actions()) {
    if (choice->isChecked()) names.push_back(choice->data().toString().toStdString());
  }
  return names;
}

Study StudyForm::study() const {
  Study study{scenario_, recipes(), rounds_->currentData().toInt()};
  if (sweepKey_->currentIndex() > 0)
    study.sweep = parseSweep((sweepKey_->currentText() + '=' + sweepValues_->text()).toStdString());
  return study;
}

WorkerId StudyForm::worker() const {
  return workerAt(worker_->currentIndex());
}

void StudyForm::showRecipes() {
  const std::vector<std::string> names = recipes();
  recipesButton_->setText(names.size() == 2 ? qs(names[0] + ", " + names[1])
                                            : tr("Recipes: %1").arg(names.size()));
}

void StudyForm::showLatency() {
  const Duration latency = scenario_.workloadOf(worker()).latency;
  const QSignalBlocker quiet{latency_};
  latency_->setRange(0, std::max(mostLatencyMs, toMilliseconds(latency)));
  latency_->setValue(toMilliseconds(latency));
  latencyText_->setText(latency == 0s ? tr("0 ms") : rough(latency));
}

void StudyForm::setLatency(int milliseconds) {
  overrideSetting(scenario_, "worker." + std::to_string(number(worker())) + ".latency",
                  toText(1ms * milliseconds), "");
  showLatency();
  emit submitted();
}

}  // namespace locklab::ui
