#pragma once

#include <QCoreApplication>

#include "ui/compare/compared_runs.h"
#include "ui/export/deck.h"
#include "ui/style/chart_surface.h"

namespace locklab::ui {

/// A comparison for a projector: for each pair of recipes their timelines and their servers, then
/// the charts, and last what differs.
class CompareSlides {
  Q_DECLARE_TR_FUNCTIONS(CompareSlides)
 public:
  CompareSlides(const ComparedRuns& runs, std::size_t point);

  std::size_t count() const { return pages_.size(); }
  /// The moment of the runs at which a slide makes its point.
  Time momentOf(std::size_t slide) const;
  void paint(QPainter& painter, QSize surface, std::size_t slide, Time moment) const;
  QString words(std::size_t slide) const;
  Deck deck() const;

 private:
  enum class Topic : std::uint8_t { Timelines, Servers, Charts, Differences };
  struct Page {
    Topic topic;
    QString heading;
    /// Of the recipes or the charts.
    std::size_t first = 0;
    std::size_t count = 0;
  };

  void paintRun(QPainter& painter, const QRectF& box, std::size_t recipe, Topic topic,
                Time moment) const;
  QStringList sentences() const;

  const ComparedRuns& runs_;
  std::size_t point_;
  std::vector<Page> pages_;
  std::vector<std::pair<QString, std::unique_ptr<ChartSurface>>> charts_;
};

}  // namespace locklab::ui
