#pragma once

#include <QStackedWidget>

#include "ui/model/runner.h"

namespace locklab::ui {

class ComparePage;
class LabPage;

/// Shows the lab or the comparison, which take turns with the runner, and takes dropped files.
class MainWindow : public QStackedWidget {
  Q_OBJECT
 public:
  explicit MainWindow(Runner& runner);

  LabPage& lab() const { return *lab_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void turnTo(QWidget* page);

  LabPage* lab_;
  ComparePage* comparison_;
};

}  // namespace locklab::ui
