#include "ui/lesson/text_slides.h"

#include "ui/export/sheet.h"
#include "ui/style/language.h"
#include "ui/style/paint.h"

namespace locklab::ui {
namespace {

constexpr double inset = 14;
constexpr double choiceHeight = 36;
constexpr double choiceGap = 7;

void paintChoice(QPainter& painter, QRectF box, const QString& mark, const QString& text,
                 const std::optional<QColor>& colour) {
  fillRounded(painter, box, 8, theme().paper, QPen{theme().rule});
  if (colour) fillRounded(painter, box, 8, withAlpha(*colour, 0.1), QPen{*colour, 2});
  const QRectF disc{box.left() + 8, box.center().y() - 11, 22, 22};
  fillRounded(painter, disc, 11, colour.value_or(theme().rule));
  drawLine(painter, disc, mark,
           {sans(13, true), colour ? theme().paper : theme().ink, Qt::AlignHCenter});
  box.adjust(40, 0, -8, 0);
  drawLine(painter, box, text, {fontThatFits(text, box.width(), 16, 12, false), theme().ink});
}

}  // namespace

QRectF TextSlides::choiceBox(const QRectF& room, std::size_t choice, std::size_t choices) {
  const auto below = static_cast<double>(choices - choice);
  return {room.left() + inset, room.bottom() - below * (choiceHeight + choiceGap),
          room.width() - 2 * inset, choiceHeight};
}

void TextSlides::paintQuestion(QPainter& painter, const QRectF& room, const Lesson& lesson,
                               std::optional<std::size_t> prediction) {
  QRectF words = room.adjusted(inset, 0, -inset, 0);
  words.setBottom(choiceBox(room, 0, lesson.choices.size()).top() - choiceGap);
  const QString question = say(lesson.question);
  drawLine(painter, takeTop(words, 38), question,
           {fontThatFits(question, words.width(), 28, 12, true), theme().ink});
  drawFittedParagraph(painter, words, say(lesson.setting), 17, theme().ink);
  for (std::size_t i = 0; i < lesson.choices.size(); ++i) {
    paintChoice(painter, choiceBox(room, i, lesson.choices.size()), QString::number(i + 1),
                say(lesson.choices[i]),
                prediction == i ? std::optional{theme().accent} : std::nullopt);
  }
}

void TextSlides::paintAnswer(QPainter& painter, QRectF room, const Lesson& lesson,
                             std::optional<std::size_t> prediction) {
  room.adjust(inset, 2, -inset, -2);
  paintChoice(painter, takeTop(room, choiceHeight), "✓", say(lesson.choices[lesson.answer]),
              theme().good);
  if (prediction) {
    const bool right = prediction == lesson.answer;
    const QString text = right ? tr("As you predicted.")
                               : tr("You predicted: %1").arg(say(lesson.choices[*prediction]));
    drawLine(painter, takeTop(room, 14), text,
             {fontThatFits(text, room.width(), 14, 12, true), right ? theme().good : theme().warn});
  }
  drawFittedParagraph(painter, room, say(lesson.explanation).replace("\n", "\n\n"), 17,
                      theme().ink);
}

}  // namespace locklab::ui
