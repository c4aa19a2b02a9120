#include "ui/verdict/verdict_view.h"

#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

Headline headlineOf(const Scene& scene) {
  return scene.record.headlineAt(scene.at, scene.state);
}

}  // namespace

VerdictView::VerdictView(Stage& stage) : SceneView(stage, "verdict", paint, theme().ground) {
  setFixedHeight(usualHeight);
  setAccessibleName(tr("Verdict"));
  // For a screen reader, only when the playback starts or stops.
  connect(&stage.playhead(), &Playhead::changed, this, [this, &stage] {
    const Headline headline = headlineOf(stage.scene());
    setAccessibleDescription(say(headline.title) + '\n' + say(headline.detail));
  });
}

void VerdictView::paint(QPainter& painter, const QRectF& box, const Scene& scene) {
  const Headline headline = headlineOf(scene);
  const bool bad = headline.verdicts.any(Verdict::Violated);
  fillRounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 8, bad ? theme().badWash : theme().paper,
              QPen{bad ? withAlpha(theme().bad, 0.35) : theme().rule});

  QRectF top{box.left() + 16, box.top() + 9, box.width() - 28, 36};
  const QRectF below{top.left(), top.bottom() + 1, top.width(), box.bottom() - top.bottom() - 6};
  QString title = say(headline.title);
  QString detail = say(headline.detail);
  if (scene.hasBegun()) {
    top.setRight(paintChecks(painter, top, headline.verdicts, scene.header()) - 8);
  } else {
    title = scene.scenario().title.empty() ? tr("Ready") : scene.record.title();
    detail =
        tr("Press Run to start real workers on a real server. Then kill or pause one, and see what "
           "follows.");
  }
  drawLine(painter, top, title,
           {fontThatFits(title, top.width(), 26, 14, true), bad ? theme().bad : theme().ink});
  // A long cause takes two lines.
  drawParagraph(
      painter, below, detail,
      {fontThatFits(detail, 1.8 * below.width(), 14, 10, false), theme().ink, Qt::AlignVCenter});
}

double VerdictView::paintChecks(QPainter& painter, QRectF row, const Verdicts& verdicts,
                                const RunHeader& run) {
  const QFont font = sans(row.width() > 720 ? 12 : 11, true);
  for (const auto& [name, verdict] : {std::pair{tr("Progress"), verdicts.progress},
                                      {tr("Stock"), verdicts.stock},
                                      {run.scenario.permits > 1 ? tr("Permits")
                                       : run.isShared()         ? tr("Writer alone")
                                                                : tr("One holder"),
                                       verdicts.exclusion}}) {
    if (verdict == Verdict::None) continue;
    const auto [sign, colour] = verdict == Verdict::Ok         ? std::pair{"✓ ", theme().good}
                                : verdict == Verdict::Violated ? std::pair{"✕ ", theme().bad}
                                                               : std::pair{"? ", theme().warn};
    const QString text = sign + name;
    const double width = textWidth(text, font) + (row.width() > 640 ? 20 : 12);
    const double height = std::min(26.0, row.height());
    const QRectF chip{row.right() - width, row.center().y() - height / 2, width, height};
    fillRounded(painter, chip, height / 2, theme().paper, QPen{withAlpha(colour, 0.3)});
    drawLine(painter, chip, text, {font, colour, Qt::AlignHCenter});
    row.setRight(chip.left() - 4);
  }
  return row.right();
}

void VerdictView::mousePressEvent(QMouseEvent* /*event*/) {
  if (const auto at = headlineOf(stage().scene()).findingAt) stage().playhead().seek(*at);
}

}  // namespace locklab::ui
