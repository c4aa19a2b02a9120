#pragma once

#include <QString>

#include <span>

#include "ui/export/view.h"
#include "ui/model/document.h"

namespace locklab::ui {

enum class Format : std::uint8_t { Png, Svg, Pdf, Slides, Html, Trace, Csv, Edn };

/// The file ending of a format, such as "svg".
QString endingOf(Format format);
/// The format that a path asks for. Throws InputError.
Format formatOf(const QString& path, bool steps);

/// The view that `--view` names, if it was given. Throws InputError.
View viewOf(const std::optional<std::string>& name, Format format);
/// Throws InputError if the interval holds none of the run.
void checkInterval(const Document& document, Interval interval);

/// Leaves an existing file as it was if it fails or `progress` throws.
/// Throws InputError and SystemError.
void exportRun(const Document& document, Interval interval, View view, Format format,
               const QString& path, const Progress& progress = {});

/// Writes the run as a recording, with the same care.
void saveRecording(const Document& document, const QString& path, const Progress& progress = {});

}  // namespace locklab::ui
