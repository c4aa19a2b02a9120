#include "ui/compare/compare_sheet.h"

#include <QFileInfo>

#include "core/scenario/errors.h"
#include "ui/compare/compare_charts.h"
#include "ui/compare/compare_slides.h"
#include "ui/compare/recipe_look.h"
#include "ui/export/picture.h"
#include "ui/export/safe_file.h"
#include "ui/export/sheet.h"
#include "ui/form/summary.h"
#include "ui/server/server_painter.h"
#include "ui/style/chart_surface.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr int comparisonWidth = 1500;
constexpr double bannerHeight = 76;
constexpr double runHeight = 310;
constexpr double serverWidth = 330;
constexpr double keyHeight = 18;
constexpr double chartsHeight = 210;

class CompareSheet {
  Q_DECLARE_TR_FUNCTIONS(CompareSheet)
 public:
  CompareSheet(const ComparedRuns& runs, std::size_t point)
      : runs_(runs),
        point_(point),
        study_(runs.study()),
        caption_(captionLines(settings(), comparisonWidth - 2 * sheetMargin)) {}

  QSize size() const {
    const auto recipes = static_cast<double>(study_.recipes.size());
    const double chartRows = study_.sweep ? 2 : 1;
    return {
        comparisonWidth,
        qRound(48 + bannerHeight + sheetGap + recipes * (runHeight + sheetGap) +
               chartRows * (keyHeight + chartsHeight + 2 * sheetGap) + captionHeight(caption_))};
  }

  void paint(QPainter& painter) const {
    QRectF room = roomOf(size());
    paintSheetTitle(painter, room, runs_.title());
    paintCaption(painter, room, caption_);
    paintDifferences(painter, takeTop(room, bannerHeight), paragraphOf(differences(runs_)),
                     runs_.any(Verdict::Violated));
    const CompareCharts charts{runs_};
    if (study_.sweep)
      paintCharts(painter, room, charts.alongSweep(), tr("by %1").arg(qs(study_.sweep->key)));
    paintRuns(painter, room);
    paintCharts(painter, room, charts.at(point_), pointName());
  }

 private:
  QString pointName() const {
    return study_.sweep
               ? tr("at %1 = %2").arg(qs(study_.sweep->key), qs(study_.sweep->values[point_]))
               : QString{};
  }

  QStringList settings() const {
    QStringList parts = runs_.settings();
    for (std::size_t recipe = 0; recipe < study_.recipes.size(); ++recipe) {
      parts << Summary::ofServers(runs_.run(point_, recipe)->header().servers).split(", ");
    }
    parts.removeDuplicates();
    return parts;
  }

  // Two servers need the height of two timelines, so they stand side by side beside a pair.
  void paintRuns(QPainter& painter, QRectF& room) const {
    const Time moment = runs_.calmMoment(point_);
    for (std::size_t first = 0; first < study_.recipes.size(); first += 2) {
      const std::size_t count = std::min<std::size_t>(2, study_.recipes.size() - first);
      const QRectF block =
          takeTop(room, static_cast<double>(count) * (runHeight + sheetGap) - sheetGap);
      QRectF timeline{block.topLeft(),
                      QSizeF{block.width() - 2 * (serverWidth + sheetGap), runHeight}};
      QRectF server{timeline.right() + sheetGap, block.top(), serverWidth, block.height()};
      for (std::size_t recipe = first; recipe < first + count; ++recipe) {
        const Document& run = *runs_.run(point_, recipe);
        const QString name = qs(study_.recipes[recipe]);
        Cursor cursor{run.history()};
        const Time end = run.history().end();
        paintTimelinePanel(painter, timeline, name + ' ' + pointName(),
                           {run, run.history().latest(), end, end, 1ns}, {{}, runs_.end(point_)});

        const Scene scene{run, cursor.moveTo(moment), moment, moment,
                          lastHandOverGlow(cursor.state(), moment)};
        const PanelRoom panel = paintPanel(painter, server, name);
        drawLine(painter, panel.tools, tr("at %1").arg(qs(momentText(moment))),
                 {sans(12), theme().muted, Qt::AlignRight});
        paintServer(painter, panel.inside, scene);
        timeline.translate(0, runHeight + sheetGap);
        server.translate(serverWidth + sheetGap, 0);
      }
    }
  }

  void paintCharts(QPainter& painter, QRectF& room, const std::vector<TitledChart>& charts,
                   const QString& note) const {
    const QRectF key = takeTop(room, keyHeight);
    paintRecipeKey(painter, key, study_.recipes);
    drawLine(painter, key, note, {sans(12), theme().muted, Qt::AlignRight});
    QRectF box = takeTop(room, chartsHeight);
    box.setWidth((box.width() + sheetGap) / static_cast<double>(charts.size()) - sheetGap);
    for (const auto& [title, chart] : charts) {
      ChartSurface{chart}.paint(painter, paintPanel(painter, box, title).inside);
      box.translate(box.width() + sheetGap, 0);
    }
  }

  const ComparedRuns& runs_;
  std::size_t point_;
  const Study& study_;
  QStringList caption_;
};

}  // namespace

void paintDifferences(QPainter& painter, const QRectF& box, const QString& paragraph,
                      bool violated) {
  fillRounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 8,
              violated ? theme().badWash : theme().paper,
              QPen{violated ? withAlpha(theme().bad, 0.35) : theme().rule});
  const QRectF room = box.adjusted(16, 4, -16, -4);
  drawParagraph(
      painter, room, paragraph,
      {fontThatFits(paragraph, 1.85 * room.width(), 18, 12, true), theme().ink, Qt::AlignVCenter});
}

void checkComparisonPath(const QString& path) {
  if (!QStringList{"svg", "png", "pdf", "html", "csv"}.contains(
          QFileInfo{path}.suffix().toLower())) {
    throw InputError(path.toStdString() +
                     ": expected a name that ends in .svg, .png, .pdf, .html or .csv.");
  }
}

void exportComparison(const ComparedRuns& runs, std::size_t point, const QString& path) {
  if (path.endsWith(".csv", Qt::CaseInsensitive)) {
    return saveFile(path,
                    [&](QIODevice& file) { file.write(QByteArray::fromStdString(toCsv(runs))); });
  }
  if (path.endsWith(".pdf", Qt::CaseInsensitive) || path.endsWith(".html", Qt::CaseInsensitive))
    return saveDeck(CompareSlides{runs, point}.deck(), path);
  const CompareSheet sheet{runs, point};
  savePicture({sheet.size(), runs.title(), [&](QPainter& painter) { sheet.paint(painter); }}, path);
}

}  // namespace locklab::ui
