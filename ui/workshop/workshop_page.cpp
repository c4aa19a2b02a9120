#include "ui/workshop/workshop_page.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

#include "core/exercise/marking.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/text_file.h"
#include "ui/controls/job.h"
#include "ui/export/safe_file.h"
#include "ui/style/built_in_file.h"
#include "ui/style/keys.h"
#include "ui/style/language.h"
#include "ui/style/widgets.h"
#include "ui/workshop/audit_dialog.h"
#include "ui/workshop/code_editor.h"
#include "ui/workshop/consent.h"
#include "ui/workshop/task_panel.h"

namespace locklab::ui {
namespace {

Draft draftFor(const Exercise& exercise) {
  return {.name = qs(exercise.name) + '.' + qs(exercise.ending()),
          .text = qs(exercise.starter),
          .exercise = exercise};
}

/// Less the faults that were meant for another lock.
Scenario withScript(Scenario scenario, Script script) {
  scenario.use(std::move(script));
  scenario.moves.reset();
  const std::vector<Fault> faults = std::exchange(scenario.faults, {});
  validate(scenario);
  for (const Fault& fault : faults) {
    scenario.faults.push_back(fault);
    try {
      validate(scenario);
    } catch (const InputError&) {
      scenario.faults.pop_back();
    }
  }
  return scenario;
}

}  // namespace

WorkshopPage::WorkshopPage(Draft& draft, Runner& runner, Session& session,
                           const Scenario& labsScenario, QWidget* engineChoice)
    : draft_(draft),
      runner_(runner),
      session_(session),
      labsScenario_(labsScenario),
      notice_(new Notice),
      task_(new TaskPanel{draft}),
      editor_(new CodeEditor),
      editorCard_(new Card{"", editor_}),
      result_(makeLabel("", "verdict")),
      showRun_(makeButton(tr("Open the run"), "showRun")),
      check_(makeButton(tr("Check my answer"), "checkAnswer")) {
  setObjectName("workshop");
  setFocusProxy(editor_);
  auto* side = new Card{tr("Task"), task_};
  side->setFixedWidth(330);
  auto* middle = new QVBoxLayout;
  middle->addWidget(notice_);
  middle->addWidget(editorCard_, 1);
  middle->addWidget(makeResult());
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(10, 10, 10, 10);
  columns->setSpacing(10);
  columns->addWidget(side);
  columns->addLayout(middle, 1);
  auto* page = new QVBoxLayout{this};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(makeToolbar(engineChoice));
  page->addLayout(columns, 1);
  showDraft();

  afterTyping_.setSingleShot(true);
  afterTyping_.setInterval(600ms);
  connect(&afterTyping_, &QTimer::timeout, this, &WorkshopPage::scenarioOfDraft);
  connect(editor_->document(), &QTextDocument::contentsChanged, this, [this] {
    if (std::exchange(draft_.text, editor_->toPlainText()) == editor_->toPlainText()) return;
    refreshHeading();
    afterTyping_.start();
  });
  connect(task_, &TaskPanel::chosen, this, [this](const Exercise* exercise) {
    if (exercise != nullptr) return replaceDraft(draftFor(*exercise));
    if (!draft_.isAScript()) return startFrom("redis-token");
    draft_.exercise.reset();
    showDraft();
  });
}

QWidget* WorkshopPage::makeToolbar(QWidget* engineChoice) {
  QPushButton* back = makeButton(tr("◀ Lab"), "leaveWorkshop");
  QPushButton* run = makeButton(tr("▶ Run"), "runDraft", "primary");
  QPushButton* find = makeButton(tr("Find a bug"), "findBugInDraft");
  QPushButton* battery = makeButton(tr("Audit"), "auditDraft");
  QPushButton* fresh = makeButton(tr("New"), "newScript", "menu");
  QPushButton* load = makeButton(tr("Open…"), "openScript");
  QPushButton* keep = makeButton(tr("Save"), "saveDraft");
  forScripts_ = {find, battery};
  engineChoice->setObjectName("draftEngine");
  engineChoice->setMinimumWidth(120);
  explain(back, tr("Go back to the lab"), Qt::ControlModifier | Qt::Key_L);
  explain(run, tr("Run it in the lab"), Qt::Key_F5);
  explain(check_, tr("Mark it as the teacher's program will"), Qt::Key_F6);
  explain(find, tr("Search runs with crashes and lost calls"), Qt::Key_F7);
  explain(battery, tr("Put it through a fixed battery of faults"), Qt::Key_F8);
  explain(load, tr("Open a script or an answer"), Qt::ControlModifier | Qt::Key_O);
  explain(keep, tr("Save it"), Qt::ControlModifier | Qt::Key_S);
  auto* examples = new QMenu{this};
  examples->setObjectName("examplesMenu");
  examples->addAction(tr("A Redis token lock"), this, [this] { startFrom("redis-token"); });
  examples->addAction(tr("A ZooKeeper queue"), this, [this] { startFrom("zk-queue"); });
  examples->addAction(tr("An empty lock"), this, [this] { startFrom("empty"); });
  fresh->setMenu(examples);

  const auto withScenario = [this](QPushButton* button,
                                   void (WorkshopPage::*action)(const Scenario&)) {
    connect(button, &QPushButton::clicked, this, [=, this] {
      const std::optional<Scenario> scenario = scenarioOfDraft();
      scenario ? (this->*action)(*scenario) : editor_->goToLine(editor_->markedLine());
    });
  };
  withScenario(run, &WorkshopPage::runWanted);
  withScenario(find, &WorkshopPage::searchWanted);
  withScenario(battery, &WorkshopPage::audit);
  connect(back, &QPushButton::clicked, this, &WorkshopPage::left);
  connect(check_, &QPushButton::clicked, this, &WorkshopPage::check);
  connect(load, &QPushButton::clicked, this, &WorkshopPage::askToOpen);
  connect(keep, &QPushButton::clicked, this, [this] { save(); });
  return makeToolbarOf(
      {back, run, engineChoice, check_, find, battery, nullptr, fresh, load, keep});
}

QWidget* WorkshopPage::makeResult() {
  result_->setObjectName("result");
  result_->setWordWrap(true);
  result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  result_->setMinimumHeight(54);
  connect(showRun_, &QPushButton::clicked, this, [this] {
    // The answer was marked there, and only there is the run the same again.
    session_.setSimulates(true);
    emit runWanted(*evidence_);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(result_, 1);
  row->addWidget(showRun_);
  auto* card = new QFrame;
  layOutAsCard(card, row);
  return card;
}

void WorkshopPage::takeUp(const Scenario& scenario) {
  const std::optional<Script>& script = scenario.script;
  const bool isTheDrafts =
      script && (qs(script->file) == draft_.name || (!draft_.isAScript() && draft_.isUnsaved()));
  if (script && !isTheDrafts) {
    const bool hasAFile = script->linesBefore == 0 && namesAScript(script->file);
    replaceDraft({.name = namesAScript(scenario.recipe) ? qs(scenario.recipe).section('/', -1)
                                                        : "script.lua",
                  .text = qs(script->text),
                  .path = hasAFile ? qs(script->file) : ""});
  } else if (draft_.name.isEmpty()) {
    startFrom("redis-token");
  }
}

void WorkshopPage::startFrom(const QString& example) {
  replaceDraft({.name = "my_lock.lua", .text = builtInFile("scripts/" + example + ".lua")});
}

void WorkshopPage::open(const QString& path) {
  const std::string file = path.toStdString();
  try {
    if (!namesAScript(file) && isExerciseFile(file))
      return replaceDraft(draftFor(readExerciseFile(file)));
    // It is taken for an answer if the exercise that is being done wants such a file.
    const bool answers = draft_.exercise && draft_.exercise->wantsAScript() == namesAScript(file);
    if (!answers && !namesAScript(file))
      throw InputError(file + ": " + Error::tr("expected a name that ends in .lua."));
    replaceDraft({.name = QFileInfo{path}.fileName(),
                  .text = qs(readScriptFile(file).text),
                  .path = path,
                  .exercise = answers ? draft_.exercise : std::nullopt,
                  .hintsShown = draft_.hintsShown});
  } catch (const InputError& error) {
    notice_->tell(error.what());
  }
}

void WorkshopPage::askToOpen() {
  auto* dialog = new QFileDialog{this,
                                 {},
                                 QSettings{}.value("folder").toString(),
                                 tr("Scripts, answers and exercises (*.lua *.toml)")};
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, &WorkshopPage::open, Qt::QueuedConnection);
  dialog->open();
}

void WorkshopPage::replaceDraft(const Draft& draft) {
  offerToSaveThen([this, draft] {
    draft_ = draft;
    showDraft();
    editor_->setFocus();
  });
}

void WorkshopPage::showDraft() {
  editor_->load(QString{draft_.text}, draft_.isAScript());
  task_->refresh();
  refreshHeading();
  check_->setVisible(draft_.exercise.has_value());
  for (QPushButton* button : forScripts_) button->setVisible(draft_.isAScript());
  notice_->hide();
  tell({}, false);
  if (!draft_.name.isEmpty()) scenarioOfDraft();
}

void WorkshopPage::refreshHeading() {
  editorCard_->setHeading(draft_.isUnsaved() ? tr("%1 (not saved)").arg(draft_.name) : draft_.name);
}

void WorkshopPage::offerToSaveThen(const std::function<void()>& next) {
  if (!draft_.isUnsaved()) return next();
  auto* box = new QMessageBox{
      QMessageBox::NoIcon, "LockLab", tr("Save the changes to %1?").arg(draft_.name), {}, this};
  box->setObjectName("offerToSave");
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  const auto offer = [&](const QString& text, const char* name, QMessageBox::ButtonRole role,
                         const std::function<void()>& action) {
    QPushButton* button = box->addButton(text, role);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, action, Qt::QueuedConnection);
  };
  offer(tr("Save"), "saveChanges", QMessageBox::AcceptRole, [=, this] { save(next); });
  offer(tr("Discard"), "discardChanges", QMessageBox::DestructiveRole, [=, this] {
    editor_->load(draft_.savedText, draft_.isAScript());
    next();
  });
  offer(tr("Cancel"), "keepEditing", QMessageBox::RejectRole, [] {});
  box->open();
}

void WorkshopPage::save(const std::function<void()>& next) {
  const auto write = [this, next](const QString& path) {
    const QString error = runJob(this, tr("Saving…"), [&](const Progress& /*progress*/) {
      saveFile(path, [&](QIODevice& file) { file.write(draft_.text.toUtf8()); });
    });
    notice_->tell(error);
    // The next try asks for another place.
    draft_.path = error.isEmpty() ? path : "";
    if (!error.isEmpty()) return;
    draft_.name = QFileInfo{path}.fileName();
    draft_.savedText = draft_.text;
    refreshHeading();
    if (next) next();
  };
  if (!draft_.path.isEmpty()) return write(QString{draft_.path});
  askForNewFile(this, draft_.name.section('.', 0, -2), draft_.isAScript() ? "lua" : "toml", write);
}

std::optional<Scenario> WorkshopPage::scenarioOfDraft() {
  afterTyping_.stop();
  const std::string text = draft_.text.toStdString();
  try {
    Scenario scenario = draft_.isAScript()
                            ? withScript(labsScenario_, {text, draft_.name.toStdString()})
                            : parseScenario(text, draft_.name.toStdString());
    validate(scenario);
    // Why the last check failed is still worth reading while that is being mended.
    if (editor_->markedLine() > 0 || !evidence_) tell(tr("No error so far."), false);
    return scenario;
  } catch (const InputError& error) {
    tell(error.what(), true);
    return {};
  }
}

void WorkshopPage::audit(const Scenario& scenario) {
  if (!session_.simulates() &&
      askToAllow(scenario, runner_, *notice_, [this](const Scenario& allowed) { audit(allowed); }))
    return;
  const QString error = showAudit(this, scenario, runner_, session_.simulates(),
                                  [this](const Scenario& row) { emit runWanted(row); });
  if (!showIfItsOwn(error)) notice_->tell(error);
}

void WorkshopPage::check() {
  afterTyping_.stop();
  std::optional<Marking> marking;
  notice_->tell(runJob(this, tr("Marking…"), [&](const Progress& progress) {
    marking = markAnswer(*draft_.exercise, draft_.text.toStdString(), draft_.name.toStdString(),
                         runner_.player(true), runner_.searcher(), progress);
  }));
  if (!marking) return;
  if (marking->hasPassed)
    return tell(
        (tr("✓ Passed. Save the file, and hand it in.") + '\n' + say(marking->method())).trimmed(),
        false);
  tell((say(marking->goal) + '\n' + say(marking->reason) + ' ' + say(marking->method())).trimmed(),
       true, marking->scenario);
}

bool WorkshopPage::showIfItsOwn(const QString& error) {
  if (lineIn(error) == 0) return false;
  tell(error, true);
  editor_->goToLine(lineIn(error));
  return true;
}

void WorkshopPage::tell(const QString& text, bool isBad, std::optional<Scenario> evidence) {
  result_->setText(text);
  setLook(result_, "invalid", isBad);
  editor_->markLine(lineIn(text));
  evidence_ = std::move(evidence);
  showRun_->setVisible(evidence_.has_value());
}

int WorkshopPage::lineIn(const QString& error) const {
  if (draft_.name.isEmpty()) return 0;
  const QRegularExpression place{'^' + QRegularExpression::escape(draft_.name) + R"(:(\d+): )",
                                 QRegularExpression::MultilineOption};
  return place.match(error).captured(1).toInt();
}

}  // namespace locklab::ui
