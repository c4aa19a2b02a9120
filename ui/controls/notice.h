#pragma once

#include <QFrame>

class QLabel;

namespace locklab::ui {

/// Tells of a problem above the views, without blocking them. It is hidden until then.
class Notice : public QFrame {
  Q_OBJECT
 public:
  Notice();
  /// An empty message hides it.
  void tell(const QString& message);

 private:
  QLabel* text_;
};

}  // namespace locklab::ui
