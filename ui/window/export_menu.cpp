#include "ui/window/export_menu.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "ui/controls/job.h"
#include "ui/export/run_sheets.h"
#include "ui/style/keys.h"
#include "ui/style/text.h"

namespace locklab::ui {

ExportMenu::ExportMenu(QWidget* window, Session& session, Stage& stage, Viewport& viewport,
                       const RunPanels& panels)
    : QMenu(window), session_(session), stage_(stage), viewport_(viewport), panels_(panels) {
  setObjectName("exportMenu");
  auto* extent = new QActionGroup{this};
  QAction* whole = extent->addAction(addAction(tr("The whole run")));
  inView_ = extent->addAction(addAction(""));
  for (QAction* choice : extent->actions()) choice->setCheckable(true);
  whole->setChecked(true);
  // Choosing the extent is half of the errand, so the menu comes back for the format.
  connect(extent, &QActionGroup::triggered, this, [this] { popup(pos()); }, Qt::QueuedConnection);

  addSeparator();
  window->addAction(addAction(tr("Copy picture"), Qt::ControlModifier | Qt::Key_C, this,
                              &ExportMenu::copyPicture));
  for (const auto& [format, name] : {std::pair{Format::Png, tr("Picture (PNG)…")},
                                     {Format::Svg, tr("Picture (SVG)…")},
                                     {Format::Pdf, tr("Picture (PDF)…")},
                                     {Format::Slides, tr("Slides, a page a step (PDF)…")},
                                     {Format::Html, tr("Player for a browser (HTML)…")},
                                     {Format::Trace, tr("Trace for Perfetto (JSON)…")},
                                     {Format::Csv, tr("Table of events (CSV)…")},
                                     {Format::Edn, tr("Jepsen history (EDN)…")}}) {
    if (format == Format::Slides || format == Format::Trace) addSeparator();
    addAction(name, this, [this, chosen = format] { exportAs(chosen); });
  }
  connect(this, &QMenu::aboutToShow, this, [this] {
    const TimeSpan& span = viewport_.span();
    inView_->setText(tr("Only what is in view: %1 to %2")
                         .arg(qs(momentText(span.begin)),
                              qs(momentText(std::min(span.end(), stage_.playhead().end())))));
  });
}

Interval ExportMenu::interval() const {
  return inView_->isChecked() ? Interval{viewport_.span().begin, viewport_.span().end()}
                              : Interval{};
}

void ExportMenu::exportAs(Format format) {
  const auto write = [this, format, stretch = interval(), view = panels_.view(),
                      document = stage_.sharedRecord()](const QString& path) {
    session_.holdStill([&] {
      emit reported(runJob(parentWidget(), tr("Exporting…"), [&](const Progress& progress) {
        exportRun(*document, stretch, view, format, path, progress);
      }));
    });
  };
  askForNewFile(parentWidget(), stage_.record().title(), endingOf(format), write);
}

void ExportMenu::copyPicture() {
  if (interval().from >= stage_.record().history().end()) return;
  RunSheets sheets{stage_.record(), interval(), panels_.view()};
  auto* data = new QMimeData;
  data->setImageData(toImage(sheets.poster()));
  data->setData("image/svg+xml", toSvg(sheets.poster()));
  QGuiApplication::clipboard()->setMimeData(data);
}

}  // namespace locklab::ui
