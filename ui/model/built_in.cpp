#include "ui/model/built_in.h"

#include <QCoreApplication>

#include "core/scenario/scenario_file.h"
#include "ui/style/built_in_file.h"

namespace locklab::ui {

Scenario builtInScenario(const QString& name) {
  Scenario scenario = parseScenario(builtInFile(name + ".toml").toStdString(), name.toStdString());
  scenario.title =
      (name == "first" ? QCoreApplication::translate("BuiltIn", "Five workers queue on ZooKeeper")
                       : QCoreApplication::translate("BuiltIn", "Ordered against unordered"))
          .toStdString();
  return scenario;
}

}  // namespace locklab::ui
