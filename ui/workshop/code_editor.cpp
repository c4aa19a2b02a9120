#include "ui/workshop/code_editor.h"

#include <QPainter>
#include <QSyntaxHighlighter>
#include <QTextBlock>

#include "core/lua/tokens.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr int numbersWidth = 44;

}  // namespace

/// A block's state stands for the long string or comment that is open at its end: twice the number
/// of its equals signs, and 1 more for a comment.
class CodeEditor::Colouring final : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

  bool isLua = true;

 private:
  void highlightBlock(const QString& line) override {
    using enum lua::Token::Type;
    const int before = previousBlockState();
    const QByteArray opening =
        before < 0 ? "" : (before % 2 == 1 ? "--[" : "[") + QByteArray(before / 2, '=') + '[';
    // A byte for each letter, so that places in the two are the same.
    const QByteArray bytes = opening + line.toLatin1() + '\n';
    setCurrentBlockState(-1);
    for (const lua::Token& token :
         lua::tokensOf({bytes.constData(), static_cast<std::size_t>(bytes.size())})) {
      const auto end = static_cast<int>(token.text.end() - bytes.constData() - opening.size());
      const int begin = std::max(0, end - static_cast<int>(token.text.size()));
      if (!isLua && token.text == "#")
        return setFormat(begin, static_cast<int>(line.size()), theme().muted);
      if (token.type == Name || token.type == Symbol || (!isLua && token.type == Keyword)) continue;
      setFormat(begin, end - begin,
                token.type == Keyword   ? theme().keyword
                : token.type == Comment ? theme().muted
                                        : theme().good);
      const std::string_view open = token.text.substr(token.type == Comment ? 2 : 0);
      if (isLua && open.starts_with('[') && open.ends_with('\n'))
        setCurrentBlockState(2 * static_cast<int>(open.find('[', 1) - 1) +
                             (token.type == Comment ? 1 : 0));
    }
  }
};

CodeEditor::CodeEditor() : numbers_(new QWidget{this}), colouring_(new Colouring{document()}) {
  setObjectName("editor");
  setAccessibleName(tr("The code"));
  setFont(mono(14));
  setFrameShape(QFrame::NoFrame);
  setTabStopDistance(fontMetrics().horizontalAdvance("  "));
  setViewportMargins(numbersWidth, 0, 0, 0);
  // A dropped file is opened, not pasted as its name.
  setAcceptDrops(false);
  numbers_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, numbers_, qOverload<>(&QWidget::update));
}

void CodeEditor::load(const QString& text, bool isLua) {
  colouring_->isLua = isLua;
  setPlainText(text);
  markLine(0);
}

void CodeEditor::markLine(int line) {
  marked_ = std::min(line, blockCount());
  QList<QTextEdit::ExtraSelection> marks;
  if (marked_ > 0) {
    QTextEdit::ExtraSelection& mark = marks.emplace_back();
    mark.cursor = QTextCursor{document()->findBlockByNumber(marked_ - 1)};
    mark.format.setBackground(theme().badWash);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
  }
  setExtraSelections(marks);
  numbers_->update();
}

void CodeEditor::goToLine(int line) {
  QTextCursor cursor{document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)};
  cursor.movePosition(QTextCursor::EndOfBlock);
  setTextCursor(cursor);
  setFocus();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Tab && !textCursor().hasSelection()) return insertPlainText("  ");
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
    return QPlainTextEdit::keyPressEvent(event);
  const QString line = textCursor().block().text().left(textCursor().positionInBlock());
  insertPlainText('\n' + line.left(std::ranges::find_if_not(
                                       line, [](QChar letter) { return letter.isSpace(); }) -
                                   line.begin()));
  ensureCursorVisible();
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  numbers_->setGeometry(0, 0, numbersWidth, height());
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
  if (watched != numbers_ || event->type() != QEvent::Paint)
    return QPlainTextEdit::eventFilter(watched, event);
  paintNumbers();
  return true;
}

void CodeEditor::paintNumbers() {
  QPainter painter{numbers_};
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
    if (top > height()) break;
    const bool isMarked = block.blockNumber() + 1 == marked_;
    painter.setFont(mono(13, isMarked));
    painter.setPen(isMarked ? theme().bad : theme().faint);
    painter.drawText(QRectF{0, top, numbersWidth - 10, 1.0 * fontMetrics().height()},
                     Qt::AlignRight | Qt::AlignVCenter, QString::number(block.blockNumber() + 1));
  }
}

}  // namespace locklab::ui
