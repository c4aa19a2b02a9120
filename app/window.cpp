#include "app/window.h"

#include <QApplication>
#include <QSocketNotifier>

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
  const bool named = kind == FileKind::Scenario && !options.file.empty();
  const Scenario scenario =
      named ? scenarioOf(options) : withOverrides(ui::builtInScenario("first"), options);
  validate(scenario);
  checkForDisplay();

  int argumentCount = 1;
  const QApplication application{argumentCount, &programName};
  ui::applyTheme();
  QSocketNotifier interrupt{interruptDescriptor(), QSocketNotifier::Read};
  QObject::connect(&interrupt, &QSocketNotifier::activated, [] { QApplication::exit(); });

  LabThread lab{options.servers};
  ui::MainWindow window{lab};
  window.lab().load(scenario);
  window.lab().setSimulated(options.simulated);
  window.show();
  if (kind != FileKind::Scenario) window.lab().open(QString::fromStdString(options.file));
  QApplication::exec();
  return NothingViolated;
}

}  // namespace locklab
