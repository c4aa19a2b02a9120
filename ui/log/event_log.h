#pragma once

#include <QAbstractScrollArea>

#include "ui/log/log_filter.h"
#include "ui/model/stage.h"

class QComboBox;

namespace locklab::ui {

/// The events around the playhead. It paints only the rows in sight, however many there are.
class EventLog : public QAbstractScrollArea {
  Q_OBJECT
 public:
  explicit EventLog(Stage& stage);

  /// The filters, for the owner to place.
  QComboBox* workerChoice() const { return workerChoice_; }
  QComboBox* topicChoice() const { return topicChoice_; }

 protected:
  bool viewportEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void listWorkers();
  void refilter();
  void follow();
  int rowsInSight() const;
  std::optional<Event> eventAt(int y) const;
  QString textOf(const Event& event) const;
  bool lostAnUpdate(const Event& event) const;
  void paintRow(QPainter& painter, QRectF row, const Event& event) const;

  Stage& stage_;
  QComboBox* workerChoice_;
  QComboBox* topicChoice_;
  LogFilter filter_;
  /// How many rows lie at or before the playhead.
  int past_ = 0;
};

}  // namespace locklab::ui
