#pragma once

#include <QStackedWidget>

#include "ui/model/stage.h"

class QLabel;
class QListWidget;

namespace locklab::ui {

/// All that went wrong in the run so far, and at its end who still waited and which faults missed.
/// A click on a finding moves the playhead to it.
class FindingsView : public QStackedWidget {
  Q_OBJECT
 public:
  explicit FindingsView(Stage& stage);

 signals:
  /// Rows may also be remarks, such as who was left waiting.
  void counted(std::size_t rows, std::size_t findings);

 private:
  void refresh();
  QString hint() const;

  Stage& stage_;
  QLabel* hint_;
  QListWidget* list_;
  std::vector<Finding> shown_;
  std::int64_t eventsSeen_ = -1;
};

}  // namespace locklab::ui
