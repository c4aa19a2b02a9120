#pragma once

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPaintEngine>
#include <QTest>

namespace locklab::test {

/// A surface that keeps only the words drawn on it.
class WordCatcher final : public QPaintDevice, QPaintEngine {
 public:
  explicit WordCatcher(QSize size) : QPaintEngine(AllFeatures), size_(size) {}
  QPaintEngine* paintEngine() const override { return const_cast<WordCatcher*>(this); }

  struct Word {
    QString text;
    /// Around its ink, on the surface.
    QRectF box;
    double pixels;
  };
  QList<Word> words;

 private:
  int metric(PaintDeviceMetric what) const override {
    switch (what) {
      case PdmWidth: return size_.width();
      case PdmHeight: return size_.height();
      case PdmDevicePixelRatio: return 1;
      case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
      default: return 96;
    }
  }
  bool begin(QPaintDevice* /*device*/) override { return true; }
  bool end() override { return true; }
  Type type() const override { return User; }
  void updateState(const QPaintEngineState& /*state*/) override {}
  void drawPath(const QPainterPath& /*path*/) override {}
  void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
  void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                  const QRectF& /*from*/) override {}
  void drawTextItem(const QPointF& at, const QTextItem& item) override {
    const QTransform transform = painter()->deviceTransform();
    const QRectF ink = QFontMetricsF{item.font()}.tightBoundingRect(item.text()).translated(at);
    words << Word{item.text(), transform.mapRect(ink), item.font().pixelSize() * transform.m11()};
  }

  QSize size_;
};

/// Uses a window as a person would: by its controls, and by reading what it draws.
class User {
 public:
  explicit User(QWidget& window) : window_(window) {}

  template <class Widget = QWidget>
  Widget& find(const QString& name) const {
    for (auto* widget : window_.findChildren<Widget*>(name)) {
      if (widget->isVisible()) return *widget;
    }
    qFatal("no visible widget is named %s", qPrintable(name));
  }

  bool shows(const QString& name) const {
    return std::ranges::any_of(window_.findChildren<QWidget*>(name), &QWidget::isVisible);
  }

  void click(const QString& name) const {
    QTest::mouseClick(&find<QAbstractButton>(name), Qt::LeftButton);
  }

  void type(const QString& name, const QString& text) const {
    auto& field = find<QLineEdit>(name);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
  }

  void choose(const QString& name, const QString& label) const {
    auto& box = find<QComboBox>(name);
    const int wanted = box.findText(label);
    for (int i = 0; i < box.count() && box.currentIndex() != wanted; ++i) {
      QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
  }

  /// Picks the item of a menu whose text begins so.
  void pick(const QString& menuName, const QString& text) const {
    auto* menu = window_.findChildren<QMenu*>(menuName).last();
    menu->popup(window_.pos());
    QAction* shortest = nullptr;
    for (QAction* action : menu->actions()) {
      if (action->text().startsWith(text) &&
          (shortest == nullptr || action->text().size() < shortest->text().size()))
        shortest = action;
    }
    if (shortest == nullptr) qFatal("no item begins with %s", qPrintable(text));
    pick(*menu, shortest);
  }

  /// By key, since a menu of Qt 6.8 ignores Qt Test's clicks.
  static void pick(QMenu& menu, QAction* item) {
    menu.setActiveAction(item);
    QTest::keyClick(&menu, Qt::Key_Return);
  }

  void answerFileDialog(const QString& path) const {
    find("fileNameEdit").activateWindow();
    QTRY_VERIFY(find("fileNameEdit").hasFocus());
    type("fileNameEdit", path);
    QTest::keyClick(&find("fileNameEdit"), Qt::Key_Return);
  }

  void press(QKeyCombination key) const {
    QTest::keyClick(window_.windowHandle(), key.key(), key.keyboardModifiers());
  }

  static QList<WordCatcher::Word> wordsOf(QWidget& widget) {
    WordCatcher catcher{widget.size()};
    widget.render(&catcher);
    return catcher.words;
  }

  /// Each piece of text that the widget draws, between bars: "|500|had|3|sold|".
  QString read(const QString& name) const {
    QString text = "|";
    for (const WordCatcher::Word& word : wordsOf(find(name))) text += word.text + '|';
    return text;
  }

 private:
  QWidget& window_;
};

}  // namespace locklab::test

/// Waits until the named widget draws this text.
#define SEES(user, name, text) \
  QTRY_VERIFY2_WITH_TIMEOUT((user).read(name).contains(text), qPrintable((user).read(name)), 20'000)
