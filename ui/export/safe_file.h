#pragma once

#include <QIODevice>

#include <functional>
#include <iosfwd>

namespace locklab::ui {

// These replace the file only if all of it was written. They throw SystemError, and pass on what
// `write` throws.

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write);
void saveStream(const QString& path, const std::function<void(std::ostream&)>& write);

/// Fails now as saving would fail later, and changes nothing.
void checkWritable(const QString& path);
/// Throws InputError if the two are one file, under any names or links.
void checkIsNotInput(const std::string& output, const std::string& input);

}  // namespace locklab::ui
