#include <fmt/core.h>

#include "app/commands.h"
#include "app/keeper.h"
#include "app/offscreen.h"
#include "app/terminal.h"
#include "core/analysis/report.h"
#include "core/formats/file_kind.h"
#include "core/recording/recording_reader.h"
#include "core/scenario/errors.h"
#include "ui/export/export_run.h"
#include "ui/export/safe_file.h"
#include "ui/lesson/lesson_export.h"
#include "ui/style/language.h"

namespace locklab {
namespace {

// Keeps no event, so a recording of any length fits in memory.
Report reportOfRecording(const std::string& path, const Progress& progress) {
  RecordingReader reader{path};
  State state{reader.header().scenario};
  Analysis analysis{reader.header()};
  for (auto events = reader.next(); !events.empty(); events = reader.next()) {
    for (const Event& event : events) {
      state.apply(event);
      analysis.add(event, state);
    }
    progress(reader.progress());
  }
  return makeReport(reader.header(), analysis, state, reader.wall());
}

/// Does `job` with a progress line, which is wiped before anything else is printed.
template <class Job>
auto withProgress(const char* doing, Job job) {
  ProgressLine line{doing};
  return job([&](double share) { line.show(share); });
}

}  // namespace

ExitStatus checkFile(const Options& options) {
  if (kindOfFile(options.file) != FileKind::Jepsen) {
    return print(withProgress("Reading",
                              [&](const Progress& progress) {
                                return reportOfRecording(options.file, progress);
                              }),
                 options);
  }
  const JepsenHistory history = withProgress(
      "Reading", [&](const Progress& progress) { return readJepsenFile(options.file, progress); });
  fmt::print("{}", options.json ? toJson(history) + "\n" : toText(history));
  return history.exclusion == Verdict::Violated ? SomethingViolated : NothingViolated;
}

ExitStatus exportFile(const Options& options) {
  const QString path = QString::fromStdString(options.out);
  const Language language = options.language == "zh" ? Language::Chinese : Language::English;
  if (const std::optional<Lesson> lesson = lessonOf(options)) {
    const Options plain;
    if (options.from != plain.from || options.to != plain.to || options.view != plain.view)
      throw InputError("--from, --to and --view are for a recording. A lesson is written whole.");
    ui::checkIsNotInput(options.out, options.file);
    const Offscreen offscreen;
    ui::setLanguage(language);
    withProgress("Exporting", [&](const Progress& progress) {
      ui::exportLesson(*lesson, simulateDocument, path, progress);
    });
    return NothingViolated;
  }
  const ui::Format format = ui::formatOf(path, options.steps);
  const ui::View view = ui::viewOf(options.view, format);
  const auto document = withProgress("Reading", [&](const Progress& progress) {
    return ui::Document::read(options.file, progress);
  });

  std::optional<Offscreen> offscreen;
  if (format < ui::Format::Trace) {
    offscreen.emplace();
    ui::setLanguage(language);
  }
  withProgress("Exporting", [&](const Progress& progress) {
    ui::exportRun(*document, {options.from, options.to}, view, format, path, progress);
  });
  return NothingViolated;
}

}  // namespace locklab
