#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "core/lesson/lesson.h"

namespace locklab::ui {

/// The slides of a lesson that are only words. `room` lies below the slide's heading.
class TextSlides {
  Q_DECLARE_TR_FUNCTIONS(TextSlides)
 public:
  static void paintQuestion(QPainter& painter, const QRectF& room, const Lesson& lesson,
                            std::optional<std::size_t> prediction);
  static void paintAnswer(QPainter& painter, QRectF room, const Lesson& lesson,
                          std::optional<std::size_t> prediction);
  /// Where the question's slide has this choice.
  static QRectF choiceBox(const QRectF& room, std::size_t choice, std::size_t choices);
};

}  // namespace locklab::ui
