#include "ui/model/kept_runs.h"

#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QStandardPaths>

namespace locklab::ui::kept_runs {
namespace {

// In UTC, so that names sort by age.
constexpr auto stamp = "yyyyMMdd'T'HHmmss.zzz'Z'";

QDir folder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/locklab/runs"};
}

}  // namespace

QString newPath(const QString& recipe) {
  folder().mkpath(".");
  return folder().filePath(QDateTime::currentDateTimeUtc().toString(stamp) + '_' + recipe +
                           ".locklab");
}

QFileInfoList list() {
  // Only names of this form, so that nothing that the user saved here is ever pruned.
  return folder().entryInfoList({"[0-9]???????T??????.???Z_*.locklab"}, QDir::Files,
                                QDir::Name | QDir::Reversed);
}

void prune() {
  for (const QFileInfo& old : list().mid(most)) QFile::remove(old.filePath());
}

QString labelOf(const QFileInfo& run) {
  const QDateTime ended = run.lastModified();
  const QString day = ended.date() == QDate::currentDate()
                          ? ""
                          : QLocale{}.toString(ended.date(), QLocale::ShortFormat) + ' ';
  return run.completeBaseName().section('_', 1) + ", " + day + ended.toString("HH:mm:ss");
}

}  // namespace locklab::ui::kept_runs
