#include "ui/model/puzzles.h"

#include <QDir>

#include "ui/style/built_in_file.h"

namespace locklab::ui {

const std::vector<Puzzle>& builtInPuzzles() {
  static const std::vector<Puzzle> puzzles = [] {
    std::vector<Puzzle> read;
    for (const QString& file : QDir{":/puzzles"}.entryList(QDir::Files, QDir::Name))
      read.push_back(parsePuzzle(builtInFile("puzzles/" + file).toStdString(), file.toStdString()));
    return read;
  }();
  return puzzles;
}

}  // namespace locklab::ui
