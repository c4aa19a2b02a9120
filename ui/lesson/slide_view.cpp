#include "ui/lesson/slide_view.h"

#include <QMouseEvent>

#include "ui/export/slide_frame.h"
#include "ui/lesson/diff_slide.h"
#include "ui/lesson/run_slides.h"
#include "ui/lesson/text_slides.h"
#include "ui/style/language.h"
#include "ui/style/paint.h"

namespace locklab::ui {

SlideView::SlideView(Tour& tour, Session& session, Stage& stage, Viewport& viewport)
    : tour_(tour), session_(session), stage_(stage), viewport_(viewport) {
  setObjectName("slide");
  setMinimumSize(SlideFrame::leastSize);
  setAttribute(Qt::WA_OpaquePaintEvent);
  const auto repaint = qOverload<>(&QWidget::update);
  connect(&stage, &Stage::changed, this, repaint);
  connect(&viewport, &Viewport::changed, this, repaint);
  connect(&tour, &Tour::changed, this, repaint);
  connect(&tour, &Tour::changed, this, &SlideView::describe);
  connect(&stage, &Stage::replaced, this, [this] {
    listing_ = Listing{stage_.record().header()};
    log_ = LogFilter{LogTopic::Story};
  });
  describe();
}

QString SlideView::heading() const {
  if (tour_.slide() == Tour::Slide::Question) return tr("What do you predict?");
  if (tour_.slide() == Tour::Slide::Diff) return say(tour_.part().title);
  if (tour_.slide() != Tour::Slide::Run) return say(tour_.lesson()->question);
  return tour_.part().title.isEmpty() ? stage_.record().title() : say(tour_.part().title);
}

// A lesson's run is played back, but what matters is whether it came from real servers.
QString SlideView::mode() const {
  if (tour_.isForked()) return tr("SIMULATED FORK · Backspace returns");
  const bool isMade =
      tour_.slide() == Tour::Slide::Run && !tour_.isWaiting() && stage_.scene().hasBegun();
  const bool simulated = isMade ? stage_.record().isSimulated() : session_.simulates();
  QString text = isMade && !tour_.lesson() && session_.isIdle() ? tr("REPLAY")
                 : simulated                                    ? tr("SIMULATED")
                                                                : tr("LIVE");
  const auto granted = isMade ? stage_.record().history().latest().grantedSession() : std::nullopt;
  return granted ? tr("%1 · session %2").arg(text, rough(*granted)) : text;
}

void SlideView::paintEvent(QPaintEvent* /*event*/) {
  const ProjectorType type;
  QPainter painter{this};
  if (tour_.isBlank()) return painter.fillRect(rect(), Qt::black);
  const SlideFrame frame{size()};
  const QRectF room = frame.room();
  frame.begin(painter, heading(), mode(), tour_.nextName());
  switch (tour_.slide()) {
    case Tour::Slide::Question:
      return TextSlides::paintQuestion(painter, room, *tour_.lesson(), tour_.prediction());
    case Tour::Slide::Answer:
      return TextSlides::paintAnswer(painter, room, *tour_.lesson(), tour_.prediction());
    case Tour::Slide::Diff: return paintDiff(painter, room, *tour_.lesson(), tour_.part());
    case Tour::Slide::SideBySide:
      return RunSlides::paintSideBySide(painter, room, *tour_.lesson(), tour_.runs());
    case Tour::Slide::Run: return paintRun(painter, room);
  }
}

void SlideView::paintRun(QPainter& painter, const QRectF& room) {
  const Scene now = stage_.scene();
  if (tour_.isWaiting() || !tour_.failure().isEmpty()) {
    const QString text =
        !tour_.isWaiting()     ? tour_.failure()
        : session_.simulates() ? tr("Simulating…")
        : session_.status() != Session::Status::Running
            ? tr("Starting the servers and workers…")
            : tr("Running on real servers: %1 s").arg(toSeconds(now.end), 0, 'f', 1);
    return drawFittedParagraph(painter, room.adjusted(20, 0, -20, 0), text, 18,
                               tour_.isWaiting() ? theme().muted : theme().bad, false,
                               Qt::AlignCenter);
  }
  // What comes after the playhead is for the class to guess.
  const Duration afterglow =
      session_.isIdle() ? RunSlides::afterglowIn(viewport_.span()) : now.afterglow;
  const Scene scene{now.record, now.state, now.at, now.at, afterglow};
  log_.catchUp(now.record.history());
  RunSlides::paintRun(painter, room, {tour_.part(), tour_.panels(), tour_.isRevealed()}, scene,
                      viewport_.span(), listing_, log_);
}

void SlideView::mousePressEvent(QMouseEvent* event) {
  if (tour_.slide() != Tour::Slide::Question) return;
  const SlideFrame frame{size()};
  const std::size_t choices = tour_.lesson()->choices.size();
  for (std::size_t i = 0; i < choices; ++i) {
    if (TextSlides::choiceBox(frame.room(), i, choices).contains(event->position() / frame.scale()))
      tour_.predict(i);
  }
}

void SlideView::describe() {
  QStringList words{tour_.failure()};
  const Lesson* lesson = tour_.lesson();
  if (tour_.slide() == Tour::Slide::Question) {
    words << say(lesson->question) << say(lesson->setting);
    for (const LessonText& choice : lesson->choices) words << say(choice);
  } else if (tour_.slide() == Tour::Slide::Answer) {
    words << say(lesson->choices[lesson->answer]) << say(lesson->explanation);
  } else if (tour_.slide() == Tour::Slide::Diff) {
    words << diffText(*lesson, tour_.part());
  } else if (tour_.isRevealed()) {
    words << RunSlides::outcome(tour_.part(), stage_.scene());
  }
  setAccessibleName(heading());
  setAccessibleDescription(words.join('\n').trimmed());
}

}  // namespace locklab::ui
