#include "ui/lesson/lesson_export.h"

#include <QFileInfo>

#include "core/text/describe.h"
#include "ui/export/deck.h"
#include "ui/export/slide_frame.h"
#include "ui/lesson/diff_slide.h"
#include "ui/lesson/outline.h"
#include "ui/lesson/run_slides.h"
#include "ui/lesson/text_slides.h"
#include "ui/style/language.h"
#include "ui/style/theme.h"

namespace locklab::ui {

/// Each click of a lesson as a slide.
class LessonSheets {
  Q_DECLARE_TR_FUNCTIONS(LessonSheets)

 public:
  LessonSheets(const Lesson& lesson, const Simulate& simulate) : lesson_(lesson) {
    for (const LessonPart& part : lesson.parts) runs_.push_back(simulate(part.scenario));
    for (const Stop& stop : outlineOf(lesson)) {
      if (stop.slide != SlideKind::Run) {
        pages_.push_back({stop});
        continue;
      }
      Time before{};
      for (const Time time : stopsIn(runs_[stop.part]->history()))
        pages_.push_back({stop, std::exchange(before, time), time});
      pages_.push_back({stop, before, before, true});
    }
  }

  Deck deck() const {
    return {say(lesson_.question), pages_.size(),
            [this](std::size_t page) {
              return Picture{SlideFrame::pageSize, say(lesson_.question),
                             [this, page](QPainter& painter) { paint(painter, page); }};
            },
            [this](std::size_t page) { return wordsOf(pages_[page]).join("\n\n"); }};
  }

 private:
  struct Page {
    Stop stop;
    /// The moments of the page before, and of this one.
    Time since{};
    Time at{};
    bool isRevealed = false;
  };

  QString headingOf(const Page& page) const {
    if (page.stop.slide == SlideKind::Question) return tr("What do you predict?");
    const LessonText& title = lesson_.parts[page.stop.part].title;
    const bool isOfAPart = page.stop.slide == SlideKind::Run || page.stop.slide == SlideKind::Diff;
    return say(isOfAPart && !title.isEmpty() ? title : lesson_.question);
  }

  void paint(QPainter& painter, std::size_t index) const {
    const Page& page = pages_[index];
    const ProjectorType type;
    const SlideFrame frame{SlideFrame::pageSize};
    frame.begin(painter, headingOf(page), QString{"%1 / %2"}.arg(index + 1).arg(pages_.size()));
    switch (page.stop.slide) {
      case SlideKind::Question:
        return TextSlides::paintQuestion(painter, frame.room(), lesson_, {});
      case SlideKind::Answer: return TextSlides::paintAnswer(painter, frame.room(), lesson_, {});
      case SlideKind::Diff:
        return paintDiff(painter, frame.room(), lesson_, lesson_.parts[page.stop.part]);
      case SlideKind::SideBySide:
        return RunSlides::paintSideBySide(painter, frame.room(), lesson_, runs_);
      case SlideKind::Run: break;
    }
    const LessonPart& part = lesson_.parts[page.stop.part];
    const Document& run = *runs_[page.stop.part];
    const TimeSpan span{{}, run.history().end() * 23 / 20 + 1ms};
    Cursor cursor{run.history()};
    LogFilter log{LogTopic::Story};
    log.catchUp(run.history());
    RunSlides::paintRun(
        painter, frame.room(), {part, part.panels, page.isRevealed},
        {run, cursor.moveTo(page.at), page.at, page.at, RunSlides::afterglowIn(span)}, span,
        Listing{run.header()}, log);
  }

  QStringList verdictOf(std::size_t part) const {
    const Document& run = *runs_[part];
    const Scene end{run, run.history().latest(), run.history().end(), run.history().end(), 1ns};
    return {RunSlides::titleOf(lesson_.parts[part], end).text,
            RunSlides::outcome(lesson_.parts[part], end)};
  }

  /// The last few events since the page before.
  QString eventsOf(const Page& page) const {
    constexpr std::size_t most = 8;
    const Document& run = *runs_[page.stop.part];
    LogFilter log{LogTopic::Story};
    log.catchUp(run.history());
    const auto rowsUntil = [&](Time time) {
      return time > 0s ? log.rowsWithin(run.history().countUntil(time)) : 0;
    };
    const std::size_t end = rowsUntil(page.at);
    QStringList lines;
    for (std::size_t row = std::max(rowsUntil(page.since), end - std::min(end, most)); row < end;
         ++row) {
      const Event event = run.history()[log.eventAt(row)];
      const WorkerId subject = subjectOf(event);
      lines << (run.history().latest().has(subject) ? run.laneName(subject) + ": " : QString{}) +
                   RunSlides::textOf(event, run);
    }
    return lines.join('\n');
  }

  QStringList wordsOf(const Page& page) const {
    QStringList words{say(lesson_.question)};
    switch (page.stop.slide) {
      case SlideKind::Question:
        words << say(lesson_.setting);
        for (std::size_t i = 0; i < lesson_.choices.size(); ++i)
          words << QString{"%1. %2"}.arg(i + 1).arg(say(lesson_.choices[i]));
        return words;
      case SlideKind::Answer:
        return words << "✓ " + say(lesson_.choices[lesson_.answer])
                     << say(lesson_.explanation).split('\n');
      case SlideKind::Diff:
        return {headingOf(page), diffText(lesson_, lesson_.parts[page.stop.part])};
      case SlideKind::SideBySide:
        for (std::size_t i = 0; i < runs_.size(); ++i)
          words << say(lesson_.parts[i].title) + '\n' + verdictOf(i).front();
        return words;
      case SlideKind::Run: break;
    }
    return QStringList{headingOf(page)}
           << (page.isRevealed ? verdictOf(page.stop.part) : QStringList{eventsOf(page)});
  }

  const Lesson& lesson_;
  std::vector<std::shared_ptr<const Document>> runs_;
  std::vector<Page> pages_;
};

void exportLesson(const Lesson& lesson, const Simulate& simulate, const QString& path,
                  const Progress& progress) {
  if (!QStringList{"pdf", "html"}.contains(QFileInfo{path}.suffix().toLower()))
    throw InputError(Error::tr("{}: expected a name that ends in .pdf or .html, for a lesson.",
                               path.toStdString()));
  saveDeck(LessonSheets{lesson, simulate}.deck(), path, progress);
}

}  // namespace locklab::ui
