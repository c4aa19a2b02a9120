#include "ui/style/language.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QTranslator>

#include "core/scenario/errors.h"

namespace locklab::ui {
namespace {

Language current = Language::English;

/// The lab's own words, and those of Qt's dialogs.
QList<QTranslator*> chineseTranslators() {
  if (qApp->findChild<QTranslator*>() == nullptr) {
    for (const QString& file :
         {QString{":/zh_CN"},
          QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN"}) {
      auto* translator = new QTranslator{qApp};
      if (!translator->load(file)) qWarning("%s.qm is not installed", qPrintable(file));
    }
  }
  return qApp->findChildren<QTranslator*>();
}

}  // namespace

Language preferredLanguage() {
  const QString name =
      QSettings{}.value("language", QLocale::system().uiLanguages().value(0)).toString();
  return name.startsWith("zh") ? Language::Chinese : Language::English;
}

void setLanguage(Language language) {
  if (std::exchange(current, language) == language) return;
  for (QTranslator* translator : chineseTranslators()) {
    language == Language::Chinese ? QCoreApplication::installTranslator(translator)
                                  : QCoreApplication::removeTranslator(translator);
  }
  Error::translateWith([](const char* english) {
    return QCoreApplication::translate("Error", english).toStdString();
  });
}

Language language() {
  return current;
}

}  // namespace locklab::ui
