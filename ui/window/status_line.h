#pragma once

#include <QCoreApplication>

#include "ui/model/session.h"

namespace locklab::ui {

/// The words at the foot of the window and on its badge.
class StatusLine {
  Q_DECLARE_TR_FUNCTIONS(StatusLine)
 public:
  static QString text(const Session& session, const Stage& stage);
  static QString mode(const Session& session, const Stage& stage);
};

}  // namespace locklab::ui
