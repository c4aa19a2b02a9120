#pragma once

#include "app/lab_thread.h"
#include "tests/support/support.h"
#include "tests/ui/user.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/main_window.h"

namespace locklab::test {

/// The real window on real servers, with a user in front of it.
struct Bench : User {
  explicit Bench(std::string_view toml = {}) : User(window) {
    if (!toml.empty()) window.load(scenarioOf(toml));
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) qFatal("the window did not open");
  }

  const RunRecord& record() const { return window.stage().record(); }
  const ui::Playhead& playhead() const { return window.stage().playhead(); }
  ui::TimelineView& timeline() const { return find<ui::TimelineView>("timeline"); }

  /// The first event of a kind, which must have happened.
  const Event& first(Kind kind) const {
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

  LabThread lab{{}};
  ui::MainWindow window{lab};
};

}  // namespace locklab::test
