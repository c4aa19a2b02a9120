#include "ui/workshop/exercises.h"

#include <QDir>
#include <QStandardPaths>

#include <algorithm>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "ui/style/built_in_file.h"

namespace locklab::ui {

Exercises Exercises::read() {
  Exercises exercises;
  for (const QString& file : QDir{":/exercises"}.entryList(QDir::Files, QDir::Name))
    exercises.all.push_back(
        parseExercise(builtInFile("exercises/" + file).toStdString(), file.toStdString()));
  for (const QFileInfo& file :
       QDir{userFolder()}.entryInfoList({"*.toml"}, QDir::Files, QDir::Name)) {
    const std::string path = file.filePath().toStdString();
    try {
      Exercise exercise = readExerciseFile(path);
      if (std::ranges::contains(exercises.all, exercise.name, &Exercise::name))
        throw InputError(Error::tr("{}: there is already an exercise named {}. Rename this file.",
                                   path, inQuotes(exercise.name)));
      exercises.all.push_back(std::move(exercise));
    } catch (const InputError& error) {
      exercises.problems << error.what();
    }
  }
  return exercises;
}

QString Exercises::userFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
         "/locklab/exercises";
}

}  // namespace locklab::ui
