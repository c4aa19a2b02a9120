#include "ui/window/file_menu.h"

#include <QFileDialog>
#include <QSettings>

#include "core/exercise/exercise.h"
#include "core/formats/file_kind.h"
#include "core/lesson/lesson_file.h"
#include "core/run/validate.h"
#include "core/scenario/scenario_file.h"
#include "ui/controls/job.h"
#include "ui/export/export_run.h"
#include "ui/export/safe_file.h"
#include "ui/form/scenario_form.h"
#include "ui/model/kept_runs.h"
#include "ui/style/keys.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr int mostRecent = 10;

}  // namespace

FileMenu::FileMenu(QWidget* window, Session& session, Stage& stage, ScenarioForm& form)
    : QMenu(window), session_(session), stage_(stage), form_(form) {
  setObjectName("fileMenu");
  addAction(tr("Open…"), Qt::ControlModifier | Qt::Key_O, this, &FileMenu::askToOpen);
  recent_ = addMenu(tr("Recent files"));
  lastRuns_ = addMenu(tr("Last runs"));
  addSeparator();
  saveRecording_ = addAction(tr("Save recording…"), Qt::ControlModifier | Qt::Key_S, this,
                             &FileMenu::saveRecordingAs);
  addAction(tr("Save scenario…"), Qt::ControlModifier | Qt::ShiftModifier | Qt::Key_S, this,
            &FileMenu::saveScenarioAs);
  addSeparator();
  addAction(tr("Quit") + "\tCtrl+Q", this, [window] { window->window()->close(); });
  window->addActions(actions());

  connect(this, &QMenu::aboutToShow, this, &FileMenu::refresh);
  connect(
      &session, &Session::statusChanged, this,
      [this] {
        const Document& shown = stage_.record();
        saveRecording_->setEnabled(shown.history().size() > 0 && !shown.isJepsen() &&
                                   session_.status() != Session::Status::Opening);
        if (session_.isIdle()) kept_runs::prune();
      },
      Qt::QueuedConnection);
}

void FileMenu::refresh() {
  const auto list = [this](QMenu* menu, const QString& label, const QString& path) {
    menu->addAction(menuText(label), this, [this, path] { open(path); });
  };
  recent_->clear();
  for (const QString& path : QSettings{}.value("recentFiles").toStringList()) {
    if (QFile::exists(path)) list(recent_, QFileInfo{path}.fileName(), path);
  }
  recent_->setEnabled(!recent_->isEmpty());
  lastRuns_->clear();
  for (const QFileInfo& run : kept_runs::list())
    list(lastRuns_, kept_runs::labelOf(run), run.filePath());
  lastRuns_->setEnabled(!lastRuns_->isEmpty());
}

void FileMenu::remember(const QString& path) {
  if (kept_runs::list().contains(QFileInfo{path})) return;
  QStringList recent = QSettings{}.value("recentFiles").toStringList();
  recent.prepend(QFileInfo{path}.absoluteFilePath());
  recent.removeDuplicates();
  QSettings{}.setValue("recentFiles", recent.mid(0, mostRecent));
}

void FileMenu::askToOpen() {
  auto* dialog = new QFileDialog{parentWidget(),
                                 {},
                                 QSettings{}.value("folder").toString(),
                                 tr("Scenarios, scripts, lessons, recordings and Jepsen histories "
                                    "(*.toml *.lua *.locklab *.edn *.json);;All files (*)")};
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, &FileMenu::open, Qt::QueuedConnection);
  dialog->open();
}

void FileMenu::open(const QString& path) {
  session_.stopThen([this, path] { openNow(path); }, this);
}

void FileMenu::openNow(const QString& path) {
  emit reported(runJob(parentWidget(), tr("Opening…"), [&](const Progress& progress) {
    const std::string file = path.toStdString();
    switch (kindOfFile(file)) {
      case FileKind::Jepsen: session_.show(Document::read(file, progress)); break;
      case FileKind::Recording:
        session_.openRecording(file);
        form_.loadIfValid(stage_.record().header().scenario);
        break;
      case FileKind::Scenario: {
        if (namesAScript(file) || isExerciseFile(file)) {
          emit editorFileOpened(path);
          break;
        }
        if (isLessonFile(file)) {
          emit lessonOpened(readLessonFile(file));
          break;
        }
        const Scenario scenario = readScenarioFile(file);
        validate(scenario);
        form_.load(scenario);
        session_.preview(scenario);
      }
    }
    remember(path);
  }));
}

void FileMenu::saveRecordingAs() {
  askForNewFile(
      parentWidget(), stage_.record().title(), "locklab",
      [this, document = stage_.sharedRecord()](const QString& path) {
        session_.holdStill([&] {
          emit reported(runJob(parentWidget(), tr("Saving…"), [&](const Progress& progress) {
            saveRecording(*document, path, progress);
            remember(path);
          }));
        });
      });
}

void FileMenu::saveScenarioAs() {
  if (!form_.scenario()) {
    emit reported(form_.error());
    return;
  }
  Scenario scenario = *form_.scenario();
  // Clicks belong to the run that is shown, and fit the form only while it has that run's workers.
  const Scenario& ran = stage_.record().header().scenario;
  if (ran.recipe == scenario.recipe && ran.workerCount <= scenario.workerCount) {
    for (const Fault& click : stage_.record().analysis().faults().clicks()) {
      if (canApply(click, scenario)) scenario.faults.push_back(click);
    }
  }
  askForNewFile(parentWidget(), qs(scenario.title.empty() ? scenario.recipe : scenario.title),
                "toml", [=, this](const QString& path) {
                  emit reported(runJob(parentWidget(), tr("Saving…"), [&](const Progress&) {
                    checkIsNotInput(path.toStdString(), stage_.record().source);
                    saveFile(path, [&](QIODevice& file) {
                      file.write(QByteArray::fromStdString(toToml(scenario)));
                    });
                    remember(path);
                  }));
                });
}

}  // namespace locklab::ui
