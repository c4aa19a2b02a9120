#pragma once

#include <QPainter>
#include <QStringList>

#include "ui/model/scene.h"
#include "ui/timeline/geometry.h"

/// The parts that every exported sheet has.
namespace locklab::ui {

inline constexpr double sheetMargin = 20;
inline constexpr double sheetGap = 10;

/// A sheet less its margins.
QRectF roomOf(QSize size);
/// Cuts a row off the top of `room`.
QRectF takeTop(QRectF& room, double height);

/// Paints the title at the top of `room`, and leaves `room` with what is below it.
void paintSheetTitle(QPainter& painter, QRectF& room, const QString& title,
                     const QString& aside = {});

/// The caption's parts, run together in lines of at most this width.
QStringList captionLines(const QStringList& parts, double width);
double captionHeight(const QStringList& lines);
/// Paints the lines at the foot of `room`, and leaves `room` with what is above them.
void paintCaption(QPainter& painter, QRectF& room, const QStringList& lines);

/// A panel as on screen. Returns its heading's row, to the right of the heading, and its inside.
struct PanelRoom {
  QRectF tools;
  QRectF inside;
};
PanelRoom paintPanel(QPainter& painter, const QRectF& box, const QString& heading);
/// With its legend and every lane. On a slide it has a playhead too.
void paintTimelinePanel(QPainter& painter, const QRectF& box, const QString& heading,
                        const Scene& scene, Interval interval, SharedLanes* slidesLanes = nullptr);

}  // namespace locklab::ui
