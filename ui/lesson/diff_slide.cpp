#include "ui/lesson/diff_slide.h"

#include "core/run/run.h"
#include "ui/code/code_painter.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

struct DiffSide {
  DiffSide(const LessonPart& part, const LessonPart& fix)
      : scenario(part.scenario),
        listing(headerFor(scenario, "", "")),
        sign(&part == &fix ? "+ " : "− "),
        colour(&part == &fix ? theme().good : theme().bad) {
    listing.keepOnly(qs(fix.diff));
  }

  void paint(QPainter& painter, const QRectF& box, const DiffSide& other) const {
    fillRounded(painter, box, 6, theme().paper, QPen{theme().rule});
    drawLine(painter, {box.left() + 8, box.top() + 2, box.width() - 16, 22},
             sign + qs(scenario.recipe), {sans(14, true), colour});
    const State atRest{scenario};
    const CodePainter code{listing, atRest, box.adjusted(3, 26, -3, -3)};
    code.markLinesNotIn(other.listing, painter, colour);
    code.paint(painter);
  }

  QStringList text(const DiffSide& other) const {
    QStringList lines{qs(scenario.recipe) + ':'};
    for (const Listing::Function& function : listing.functions()) {
      for (std::size_t i = function.begin; i < function.end; ++i) {
        const Listing::Line& line = listing.lines()[i];
        lines << (other.listing.lacks(line) ? sign : QString{}) + line.text.trimmed();
      }
    }
    return lines;
  }

  const Scenario& scenario;
  Listing listing;
  QString sign;
  QColor colour;
};

}  // namespace

void paintDiff(QPainter& painter, const QRectF& room, const Lesson& lesson, const LessonPart& fix) {
  const DiffSide before{lesson.parts.front(), fix};
  const DiffSide after{fix, fix};
  const double offset = room.width() / 2 + 2.5;
  before.paint(painter, room.adjusted(0, 0, -offset, 0), after);
  after.paint(painter, room.adjusted(offset, 0, 0, 0), before);
}

QString diffText(const Lesson& lesson, const LessonPart& fix) {
  const DiffSide before{lesson.parts.front(), fix};
  const DiffSide after{fix, fix};
  return before.text(after).join('\n') + "\n\n" + after.text(before).join('\n');
}

}  // namespace locklab::ui
