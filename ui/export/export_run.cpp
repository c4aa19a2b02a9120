#include "ui/export/export_run.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <filesystem>

#include "core/recording/recording_writer.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "ui/export/deck.h"
#include "ui/export/run_sheets.h"
#include "ui/export/safe_file.h"

namespace locklab::ui {
namespace {

const QStringList& endings() {
  static const QStringList all{"png", "svg", "pdf", "pdf", "html", "json", "csv", "edn"};
  return all;
}

}  // namespace

QString endingOf(Format format) {
  return endings()[static_cast<qsizetype>(format)];
}

Format formatOf(const QString& path, bool steps) {
  const qsizetype index = endings().indexOf(QFileInfo{path}.suffix().toLower());
  if (index < 0) {
    throw InputError(
        path.toStdString() +
        ": expected a name that ends in .svg, .png, .pdf, .csv, .json, .edn or .html.");
  }
  const auto format = static_cast<Format>(index);
  if (!steps || format == Format::Html) return format;
  if (format != Format::Pdf)
    throw InputError(Error::tr("--steps: expected a .pdf file, which gets a page for each step."));
  return Format::Slides;
}

View viewOf(const std::optional<std::string>& name, Format format) {
  if (!name) return View::Timeline;
  const auto* found = std::ranges::find(viewNames, folded(*name));
  if (found == viewNames.end())
    throw InputError("--view: " +
                     Error::tr("expected {}, found {}.", listOf(viewNames), inQuotes(*name)));
  if (format >= Format::Trace)
    throw InputError(Error::tr("--view: expected a picture, in .svg, .png, .pdf or .html."));
  return static_cast<View>(found - viewNames.begin());
}

void checkInterval(const Document& document, Interval interval) {
  if (interval.to <= interval.from)
    throw InputError(Error::tr("The interval must end after it begins."));
  if (interval.from > 0s && interval.from >= document.history().end()) {
    throw InputError(Error::tr("The interval begins at {}, but the run ends at {}.",
                               momentText(interval.from), momentText(document.history().end())));
  }
}

void exportRun(const Document& document, Interval interval, View view, Format format,
               const QString& path, const Progress& progress) {
  checkIsNotInput(path.toStdString(), document.source);
  checkInterval(document, interval);
  if (format >= Format::Trace) {
    const auto write = format == Format::Trace ? writeTrace
                       : format == Format::Csv ? writeCsv
                                               : writeEdn;
    return saveStream(path, [&](std::ostream& out) { write(document, interval, out, progress); });
  }
  if (document.isJepsen() && view != View::Timeline)
    throw InputError(Error::tr("--view: a Jepsen history has only a timeline."));
  RunSheets sheets{document, interval, view};
  if (format != Format::Slides && format != Format::Html) return savePicture(sheets.poster(), path);
  saveDeck(
      {document.title(), sheets.stepCount(), [&](std::size_t step) { return sheets.slide(step); },
       [&](std::size_t step) -> QString {
         return sheets.describeStep(step) + ".\n" + sheets.verdictAtStep(step);
       },
       &sheets.sharedBySlides()},
      path, progress);
}

void saveRecording(const Document& document, const QString& path, const Progress& progress) {
  constexpr std::size_t eventsAReport = 1 << 16;
  checkIsNotInput(path.toStdString(), document.source);
  const QTemporaryDir beside{path + "-XXXXXX"};
  if (!beside.isValid()) {
    throw SystemError(Error::tr("Could not write {}: {}.", path.toStdString(),
                                beside.errorString().toStdString()));
  }
  const std::string draft = beside.filePath("draft").toStdString();
  RecordingWriter writer{draft, document.header()};
  const History& history = document.history();
  for (std::size_t i = 0; i < history.size(); ++i) {
    // Time is held at 0, so that blocks are written only when they are full.
    writer.append(std::array{history[i]}, {});
    if (progress && i % eventsAReport == 0)
      progress(static_cast<double>(i) / static_cast<double>(history.size()));
  }
  writer.finish(document.wall);

  std::error_code error;
  std::filesystem::rename(draft, path.toStdString(), error);
  if (error)
    throw SystemError(Error::tr("Could not write {}: {}.", path.toStdString(), error.message()));
}

}  // namespace locklab::ui
