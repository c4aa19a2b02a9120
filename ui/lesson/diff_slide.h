#pragma once

#include <QPainter>

#include "core/lesson/lesson.h"

namespace locklab::ui {

/// A function of the lesson's first recipe beside that of a fix, with the lines marked that only
/// one of them has.
void paintDiff(QPainter& painter, const QRectF& room, const Lesson& lesson, const LessonPart& fix);
/// The same as text, with a sign before each such line.
QString diffText(const Lesson& lesson, const LessonPart& fix);

}  // namespace locklab::ui
