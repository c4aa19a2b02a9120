#pragma once

#include <QPainter>

#include "ui/compare/compared_runs.h"

namespace locklab::ui {

/// Throws InputError unless the path ends in .svg, .png, .pdf, .html or .csv.
void checkComparisonPath(const QString& path);

/// The figures as CSV, slides as PDF or HTML, or else one poster: the sentences, the timelines and
/// servers at one point of the sweep, and the charts. Leaves an existing file as it was if it
/// fails. Throws SystemError.
void exportComparison(const ComparedRuns& runs, std::size_t point, const QString& path);

/// The sentences in their banner.
void paintDifferences(QPainter& painter, const QRectF& box, const QString& paragraph,
                      bool violated);

}  // namespace locklab::ui
