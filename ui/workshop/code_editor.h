#pragma once

#include <QPlainTextEdit>

namespace locklab::ui {

/// Edits Lua or TOML, with colours, line numbers and a mark on a line that is wrong.
class CodeEditor : public QPlainTextEdit {
  Q_OBJECT

 public:
  CodeEditor();

  void load(const QString& text, bool isLua);
  /// From 1; 0 for none.
  void markLine(int line);
  int markedLine() const { return marked_; }
  void goToLine(int line);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  class Colouring;

  void paintNumbers();

  QWidget* numbers_;
  Colouring* colouring_;
  int marked_ = 0;
};

}  // namespace locklab::ui
