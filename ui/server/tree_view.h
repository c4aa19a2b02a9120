#pragma once

#include <QWidget>

#include "ui/model/session.h"
#include "ui/server/name_tree.h"

class QPushButton;

namespace locklab::ui {

/// The servers' names at the playhead. A click folds a branch or shows a name's details, from which
/// a worker's entry can be deleted, by the fault `remove`.
class TreeView : public QWidget {
  Q_OBJECT

 public:
  TreeView(Stage& stage, Session& session);

  QPushButton* deleteButton() const { return delete_; }

 private:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

  std::ptrdiff_t rowsInSight() const;
  const TreeRow* chosenIn(std::span<const TreeRow> rows) const;
  void choose(std::span<const TreeRow> rows, std::ptrdiff_t row);
  /// What Delete would do; nothing if the chosen name is no worker's entry.
  std::optional<Fault> removal() const;
  void refresh();

  Stage& stage_;
  Session& session_;
  QPushButton* delete_;
  std::set<TreePath> folded_;
  std::optional<TreePath> chosen_;
  std::ptrdiff_t firstRow_ = 0;
};

}  // namespace locklab::ui
