#include "ui/lesson/library.h"

#include <QDir>
#include <QStandardPaths>

#include "core/lesson/lesson_file.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "ui/style/built_in_file.h"

namespace locklab::ui {

Library Library::read() {
  Library library;
  for (const QString& file : QDir{":/lessons"}.entryList(QDir::Files, QDir::Name)) {
    library.lessons.push_back(
        parseLesson(builtInFile("lessons/" + file).toStdString(), file.toStdString()));
  }
  for (const QFileInfo& file :
       QDir{userFolder()}.entryInfoList({"*.toml"}, QDir::Files, QDir::Name)) {
    const std::string path = file.filePath().toStdString();
    try {
      Lesson lesson = readLessonFile(path);
      if (library.find(lesson.name) != nullptr) {
        throw InputError(Error::tr("{}: there is already a lesson named {}. Rename this file.",
                                   path, inQuotes(lesson.name)));
      }
      library.lessons.push_back(std::move(lesson));
    } catch (const InputError& error) {
      library.problems << error.what();
    }
  }
  return library;
}

QString Library::userFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/locklab/lessons";
}

const Lesson* Library::find(std::string_view name) const {
  const auto found = std::ranges::find(lessons, folded(name), &Lesson::name);
  return found == lessons.end() ? nullptr : &*found;
}

}  // namespace locklab::ui
