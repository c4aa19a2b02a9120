#include "core/lesson/puzzle.h"

#include "core/lesson/course_keys.h"
#include "core/scenario/scenario_file.h"
#include "core/study/orders.h"

namespace locklab {

Puzzle parsePuzzle(std::string_view toml, const std::string& path) {
  Puzzle puzzle;
  Search& search = puzzle.search;
  for (const auto& [key, node] : parseToml(toml, path)) {
    if (key == "title") {
      puzzle.title = readText(node, key);
    } else if (key == "task") {
      puzzle.task = readText(node, key);
    } else if (key == "moral") {
      puzzle.moral = readText(node, key);
    } else if (key == "find") {
      search.find = parseProperty(node.value_or(std::string_view{}));
    } else if (key == "faults") {
      search.faults = parseFaults(node.value_or(std::string_view{}));
    } else {
      readScenarioKey(search.scenario, std::string{key.str()}, node);
    }
  }
  search.scenario = fitForMoves(search.scenario);
  search.all.emplace();
  return puzzle;
}

}  // namespace locklab
