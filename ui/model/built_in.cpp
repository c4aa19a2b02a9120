#include "ui/model/built_in.h"

#include <QFile>

#include "core/scenario/scenario_file.h"

namespace locklab::ui {

QByteArray builtInFile(const QString& name) {
  QFile file{":/" + name};
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray{};
}

Scenario builtInScenario(const QString& name) {
  return parseScenario(builtInFile(name + ".toml").toStdString(), name.toStdString());
}

}  // namespace locklab::ui
