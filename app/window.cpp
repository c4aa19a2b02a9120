#include "app/window.h"

#include <QApplication>
#include <QSocketNotifier>

#include <filesystem>

#include "app/lab_thread.h"
#include "backends/system/interrupts.h"
#include "core/formats/file_kind.h"
#include "core/recording/recording_reader.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "ui/model/built_in.h"
#include "ui/style/theme.h"
#include "ui/window/lab_page.h"
#include "ui/window/main_window.h"

namespace locklab {
namespace {

// Without one, Qt aborts with advice about reinstalling its plugins.
void checkForDisplay() {
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (!qEnvironmentVariableIsEmpty(variable)) return;
  }
  throw SystemError(
      "There is no display for the window. Set DISPLAY, or use `locklab run SCENARIO`, which needs "
      "none.");
}

}  // namespace

ExitStatus openWindow(const Options& options, char* programName) {
  // A file that cannot be opened at all is refused here, where the user typed its name.
  const FileKind kind = options.file.empty() ? FileKind::Scenario : kindOfFile(options.file);
  if (kind == FileKind::Recording) RecordingReader{options.file}.next();
  // The editor is where a script's mistakes are mended.
  const bool isForTheEditor = kind == FileKind::Scenario &&
                              std::filesystem::is_regular_file(options.file) &&
                              (namesAScript(options.file) || isExerciseFile(options.file));
  const bool named = kind == FileKind::Scenario && !options.file.empty() && !isForTheEditor;
  const auto first = [&] { return withOverrides(ui::builtInScenario("first"), options); };
  const Scenario scenario = named ? scenarioOf(options) : first();
  validate(scenario);
  // With --part or a changed setting, it is the scenario that is wanted, in the lab.
  const bool asItIs = named && !options.part && options.settings.empty() && !options.seed;
  const std::optional<Lesson> lesson = asItIs ? lessonOf(options) : std::nullopt;
  checkForDisplay();

  int argumentCount = 1;
  const QApplication application{argumentCount, &programName};
  ui::applyTheme();
  QSocketNotifier interrupt{interruptDescriptor(), QSocketNotifier::Read};
  QObject::connect(&interrupt, &QSocketNotifier::activated, [] { QApplication::exit(); });

  LabThread lab{options.servers};
  ui::MainWindow window{lab};
  // Made again, since its title is in the language that the window has now set.
  window.lab().load(named ? scenario : first());
  window.lab().setSimulated(options.simulated);
  if (lesson) window.openLesson(*lesson);
  window.show();
  if (kind != FileKind::Scenario || isForTheEditor)
    window.lab().open(QString::fromStdString(options.file));
  QApplication::exec();
  return NothingViolated;
}

}  // namespace locklab
