#include "ui/model/built_in.h"

#include <QCoreApplication>
#include <QFile>

#include "core/scenario/scenario_file.h"

namespace locklab::ui {

QByteArray builtInFile(const QString& name) {
  QFile file{":/" + name};
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray{};
}

Scenario builtInScenario(const QString& name) {
  Scenario scenario = parseScenario(builtInFile(name + ".toml").toStdString(), name.toStdString());
  scenario.title =
      (name == "first" ? QCoreApplication::translate("BuiltIn", "Five workers queue on ZooKeeper")
                       : QCoreApplication::translate("BuiltIn", "Ordered against unordered"))
          .toStdString();
  return scenario;
}

}  // namespace locklab::ui
