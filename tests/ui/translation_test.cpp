#include <QApplication>
#include <QLabel>
#include <QXmlStreamReader>

#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

QStringList placeholdersIn(const QString& text) {
  static const QRegularExpression placeholder{R"(%L?\d|\{\d?\}|[{}])"};
  QStringList found;
  for (const QRegularExpressionMatch& match : placeholder.globalMatch(text))
    found << match.captured();
  found.removeDuplicates();
  found << QString::number(text.count("{}"));
  found.sort();
  return found;
}

/// The window's English. Names, such as zk-ordered, lock.ttl or ZooKeeper, are no words.
QStringList englishIn(const QWidget& window) {
  static const QRegularExpression word{R"((^|\s)[A-Za-z][a-z]+($|[\s.,:…]))"};
  static const QRegularExpression names{
      R"(\p{Han}|://|^(Redis|English|unlimited|ms)\b|\.\w| = |^(acquire|list|watch|wait|read|write|release|stock|seed|zookeeper|redis)$)"};
  QStringList texts;
  for (QWidget* widget : window.findChildren<QWidget*>()) {
    texts << widget->accessibleName() << widget->toolTip() << widget->windowTitle()
          << widget->property("placeholderText").toString();
    if (qobject_cast<QLabel*>(widget) != nullptr ||
        qobject_cast<QAbstractButton*>(widget) != nullptr)
      texts << widget->property("text").toString();
    for (const QAction* action : widget->actions()) texts << action->text();
    if (const auto* box = qobject_cast<QComboBox*>(widget)) {
      for (int i = 0; i < box->count(); ++i) texts << box->itemText(i);
    }
    if (QStringList{"verdict", "legend", "stockFigures", "stockKey"}.contains(
            widget->objectName())) {
      for (const WordCatcher::Word& drawn : User::wordsOf(*widget)) texts << drawn.text;
    }
  }
  texts.removeIf([](const QString& text) { return !text.contains(word) || text.contains(names); });
  return texts;
}

}  // namespace

class TranslationTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void everyStringOfTheCodeIsTranslated() {
    const QTemporaryDir folder;
    const QString kept = testFile("../resources/translations/zh_CN.ts");
    QFile fresh{folder.filePath("zh_CN.ts")};
    QVERIFY(QFile::copy(kept, fresh.fileName()));
    QCOMPARE(execute(testFile("../scripts/translate"), {fresh.fileName()}).status, 0);
    QVERIFY(fresh.open(QFile::ReadOnly));

    int count = 0;
    QString source;
    for (QXmlStreamReader xml{&fresh}; !xml.atEnd(); xml.readNext()) {
      if (xml.isStartElement() && xml.name() == u"source") source = xml.readElementText();
      if (!xml.isStartElement() || xml.name() != u"translation") continue;
      QVERIFY2(!xml.attributes().hasAttribute("type"),
               qPrintable("run scripts/translate for: " + source));
      const QString translation = xml.readElementText();
      QVERIFY2(!translation.isEmpty() && translation != source, qPrintable(source));
      QVERIFY2(placeholdersIn(translation) == placeholdersIn(source), qPrintable(source));
      ++count;
    }
    QVERIFY(count > 700);
  }

  void theWindowShowsNoEnglish() {
    Bench bench;
    bench.press(Qt::ControlModifier | Qt::Key_G);
    SEES(bench, "mode", "就绪");
    Scenario scenario = caseScenario("basic-zk-paused-holder");
    scenario.title.clear();
    bench.window.lab().load(scenario);
    bench.type("workers.count", "-1");
    SEES(bench, "formError", "应为");
    bench.type("workers.count", "2");
    bench.choose("engine", "模拟");
    bench.click("run");
    SEES(bench, "mode", "回放");
    SEES(bench, "verdict", "超卖");
    bench.click("servers");
    bench.click("addFault");
    QCOMPARE(englishIn(bench.window).join('\n'), "");
  }
};

LOCKLAB_TEST(TranslationTest)
#include "translation_test.moc"
