#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "core/history/run_header.h"

namespace locklab::ui {

/// Settings in a few short phrases, for lists and captions.
class Summary {
  Q_DECLARE_TR_FUNCTIONS(Summary)
 public:
  static QStringList of(const Fault& fault);
  static QStringList of(const WorkerException& worker);
  /// The main settings and all that differ from their defaults, but not the title or recipe.
  static QStringList of(const Scenario& scenario, const LockDesign& lock);

  static QString of(FaultKind kind);
  /// Of a run's header.
  static QString ofServers(const std::string& servers);
};

}  // namespace locklab::ui
