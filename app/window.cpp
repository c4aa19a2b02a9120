#include "app/window.h"

#include <QApplication>
#include <QSocketNotifier>

#include "app/lab_thread.h"
#include "backends/system/interrupts.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "ui/style/theme.h"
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
  const Scenario scenario = withOverrides(
      options.file.empty() ? ui::MainWindow::firstScenario() : readScenarioFile(options.file),
      options);
  checkForDisplay();

  int argumentCount = 1;
  const QApplication application{argumentCount, &programName};
  ui::applyTheme();
  QSocketNotifier interrupt{interruptDescriptor(), QSocketNotifier::Read};
  QObject::connect(&interrupt, &QSocketNotifier::activated, [] { QApplication::exit(); });

  LabThread lab{options.servers};
  ui::MainWindow window{lab};
  window.load(scenario);
  window.show();
  QApplication::exec();
  return NothingViolated;
}

}  // namespace locklab
