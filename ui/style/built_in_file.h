#pragma once

#include <QFile>

namespace locklab::ui {

/// A file of the resources folder, which is built into the program.
inline QByteArray builtInFile(const QString& name) {
  QFile file{":/" + name};
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray{};
}

}  // namespace locklab::ui
