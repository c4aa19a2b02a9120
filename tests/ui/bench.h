#pragma once

#include <QSettings>
#include <QTemporaryDir>

#include "app/lab_thread.h"
#include "tests/support/support.h"
#include "tests/ui/user.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/lab_page.h"
#include "ui/window/main_window.h"

namespace locklab::test {

/// Keeps a window's settings and kept runs out of the user's own folders.
struct Home {
  Home() {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    qputenv("XDG_DATA_HOME", folder.path().toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
    QSettings{}.setValue("language", "en");
  }
  QTemporaryDir folder;
};

/// The real window on real servers, with a user in front of it.
struct Bench : User {
  explicit Bench(std::string_view toml = {}, const NamedServers& servers = {})
      : User(window), lab(servers) {
    if (!toml.empty()) window.lab().load(scenarioOf(toml));
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) qFatal("the window did not open");
  }

  const ui::Document& record() const { return window.lab().stage().record(); }
  const ui::Playhead& playhead() const { return window.lab().stage().playhead(); }
  ui::TimelineView& timeline() const { return find<ui::TimelineView>("timeline"); }

  /// The first event of a kind, which must have happened.
  Event first(Kind kind) const {
    std::size_t index = 0;
    while (index + 1 < record().history().size() && record().history()[index].kind != kind) ++index;
    return record().history()[index];
  }

  QPoint pointAt(Time time, WorkerId lane) const {
    const ui::TimelineLayout layout = timeline().currentLayout();
    return QPointF{layout.axis.xOf(time), layout.middleOf(lane)}.toPoint();
  }

  void scrubTo(Time time) const {
    const ui::TimelineLayout layout = timeline().currentLayout();
    const QPointF point{layout.overviewAxis.xOf(time), layout.overview.center().y()};
    QTest::mouseClick(&timeline(), Qt::LeftButton, {}, point.toPoint());
  }

  Home home;
  LabThread lab;
  ui::MainWindow window{lab};
};

}  // namespace locklab::test
