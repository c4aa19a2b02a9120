#pragma once

#include "tests/ui/bench.h"
#include "ui/lesson/library.h"

namespace locklab::test {

/// What is wrong with the slide's text on a 1280×720 projector; empty if nothing is.
inline QString flawOf(QWidget& slide) {
  const QList<WordCatcher::Word> words = User::wordsOf(slide);
  for (const WordCatcher::Word& word : words) {
    const QRectF ink = word.box.adjusted(2, 2, -2, -2);
    // The box of a full stop from a fallback font is not reliable.
    if (word.text.trimmed().isEmpty() || word.text == "。") continue;
    if (word.pixels < 24) return "too small: " + word.text;
    if (word.text.endsWith("…")) return "cut short: " + word.text;
    if (!QRectF{slide.rect()}.contains(word.box)) return "outside: " + word.text;
    for (const WordCatcher::Word* other = words.data(); other != &word; ++other) {
      if (ink.isValid() && ink.intersects(other->box) && !other->text.trimmed().isEmpty() &&
          other->text != "。")
        return "overlap: " + other->text + " and " + word.text;
    }
  }
  return {};
}

struct Classroom : Bench {
  explicit Classroom(const char* lesson, bool simulated = true) {
    window.lab().setSimulated(simulated);
    window.openLesson(*ui::Library::read().find(lesson));
  }

  const ui::Tour& tour() const { return window.tour(); }
  void clickOn() const {
    const Time before = playhead().time();
    press(Qt::Key_PageDown);
    // A second click takes a glide to its end.
    if (tour().slide() == ui::SlideKind::Run && !tour().isWaiting() && !tour().isRevealed() &&
        playhead().time() == before)
      press(Qt::Key_PageDown);
    QTRY_VERIFY_WITH_TIMEOUT(!tour().isWaiting(), 30'000);
  }
  void reveal() const {
    for (int i = 0; i < 20 && !tour().isRevealed(); ++i) clickOn();
  }
};

}  // namespace locklab::test
