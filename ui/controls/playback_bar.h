#pragma once

#include <QWidget>

#include <functional>
#include <optional>

#include "ui/model/playhead.h"

class QComboBox;
class QPushButton;

namespace locklab::ui {

/// Step, play, speed and follow, for one playhead.
class PlaybackBar : public QWidget {
  Q_OBJECT
 public:
  using Step = std::function<void(bool forward)>;

  PlaybackBar(Playhead& playhead, const Step& step, bool canFollow = true);

 private:
  QPushButton* add(const QString& text, const char* name, const QString& purpose, Qt::Key key);
  void refresh();

  Playhead& playhead_;
  QPushButton* back_;
  QPushButton* play_;
  QPushButton* forward_;
  QComboBox* speed_;
  QPushButton* follow_;
};

}  // namespace locklab::ui
