#include "ui/controls/playback_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>

#include "ui/style/keys.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

PlaybackBar::PlaybackBar(Playhead& playhead, const Step& step, bool canFollow)
    : playhead_(playhead), speed_(makeChoice("speed", tr("Playback speed"))) {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(6);
  back_ = add("❙◀", "stepBack", tr("Step back"), Qt::Key_Left);
  play_ = add("▶", "play", tr("Play or pause the playback"), Qt::Key_Space);
  forward_ = add("▶❙", "stepForward", tr("Step forward"), Qt::Key_Right);
  for (QPushButton* button : {back_, play_, forward_}) button->setFixedWidth(42);
  row->addWidget(speed_);
  follow_ = add(tr("Follow live"), "follow", tr("Go to the present"), Qt::Key_End);
  follow_->setCheckable(true);
  follow_->setVisible(canFollow);

  for (const double speed : {0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0}) {
    speed_->addItem(QString{"%1×"}.arg(speed), speed);
  }

  // Clickers send these.
  back_->actions().front()->setShortcuts({Qt::Key_Left, Qt::Key_PageUp});
  forward_->actions().front()->setShortcuts({Qt::Key_Right, Qt::Key_PageDown});
  const auto changeSpeed = [this](int by) {
    const int index = std::clamp(speed_->currentIndex() + by, 0, speed_->count() - 1);
    playhead_.setSpeed(speed_->itemData(index).toDouble());
  };
  addKey(this, {Qt::Key_BracketLeft}, tr("Play more slowly"), [=] { changeSpeed(-1); });
  addKey(this, {Qt::Key_BracketRight}, tr("Play faster"), [=] { changeSpeed(1); });

  connect(back_, &QPushButton::clicked, this, [step] { step(false); });
  connect(forward_, &QPushButton::clicked, this, [step] { step(true); });
  connect(play_, &QPushButton::clicked, this,
          [&playhead] { playhead.isMoving() ? playhead.pause() : playhead.play(); });
  connect(follow_, &QPushButton::clicked, &playhead, &Playhead::follow);
  connect(speed_, &QComboBox::activated, this,
          [this] { playhead_.setSpeed(speed_->currentData().toDouble()); });
  connect(&playhead, &Playhead::changed, this, &PlaybackBar::refresh);
  refresh();
}

QPushButton* PlaybackBar::add(const QString& text, const char* name, const QString& purpose,
                              Qt::Key key) {
  QPushButton* button = makeButton(text, name);
  explain(button, purpose, key);
  layout()->addWidget(button);
  return button;
}

void PlaybackBar::refresh() {
  const bool hasRun = playhead_.isLive() || playhead_.end() > 0s;
  for (QPushButton* button : {back_, play_, forward_}) button->setEnabled(hasRun);
  play_->setText(playhead_.isMoving() ? "❚❚" : "▶");
  follow_->setEnabled(playhead_.isLive());
  follow_->setChecked(playhead_.isFollowing());
  speed_->setCurrentIndex(speed_->findData(playhead_.speed()));
}

}  // namespace locklab::ui
