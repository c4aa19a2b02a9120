#pragma once

#include <QString>

#include <functional>

#include "core/formats/export.h"

class QWidget;

namespace locklab::ui {

/// Does a job on the window's thread, which goes on drawing. One that takes a while gets a
/// progress dialog with Cancel. Returns what went wrong, if anything did.
QString runJob(QWidget* window, const QString& doing,
               const std::function<void(const Progress&)>& job);

/// Asks for a file to write, and makes sure of its ending. Calls back only if one was chosen.
void askForNewFile(QWidget* window, const QString& suggestedName, const QString& ending,
                   const std::function<void(const QString&)>& chosen);

}  // namespace locklab::ui
