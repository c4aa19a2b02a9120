#include "core/scenario/scenario_file.h"

#include <fmt/format.h>

#include <sstream>

#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/toml_file.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

std::string textIn(const toml::node& node) {
  std::ostringstream text;
  if (const auto* string = node.as_string()) {
    text << string->get();
  } else if (const auto* integer = node.as_integer()) {
    text << std::to_string(integer->get());
  } else if (const auto* list = node.as_array()) {
    for (const toml::node& element : *list)
      text << (&element == &list->front() ? "" : ",") << textIn(element);
  } else {
    text << toml::toml_formatter{node};
  }
  return text.str();
}

template <class Table>
void readValue(Table& table, const std::string& key, const toml::node& node) {
  table.origins[key] = originOf(node);
  if (!node.is_value() && !(findKey(table, key).isList && node.is_array())) {
    refuse(table.origins, key, Error::tr("expected one value, found a list or table."));
  }
  // As text, a list has commas between its items.
  const auto isOneName = [](const toml::node& item) {
    return item.is_value() && !textIn(item).contains(',');
  };
  if (node.is_array() && !std::ranges::all_of(*node.as_array(), isOneName))
    refuse(table.origins, key,
           Error::tr("expected one name in each item of the list, as in [\"a\", \"b\"]."));
  assign(table, key, textIn(node), originOf(node));
}

template <class Table>
void readTable(Table& table, const std::string& name, const toml::table& from) {
  for (const auto& [key, node] : from) readValue(table, name + "." + std::string{key.str()}, node);
}

template <class Table>
void readTables(std::vector<Table>& tables, const std::string& name, const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr || (!list->empty() && !list->is_array_of_tables())) {
    refuse(
        node, name,
        Error::tr("expected tables headed [[{}]], with double brackets.", name) +
            (name == "worker" ? Error::tr(" Settings for all workers go under [workers].") : ""));
  }
  for (const toml::node& element : *list) {
    Table& table = tables.emplace_back();
    table.origins[""] = originOf(element);
    readTable(table, name, *element.as_table());
  }
}

// A table's keys come in alphabetical order: recipe, script, script_name.
void readScriptKey(Scenario& scenario, const std::string& key, const toml::node& node) {
  if (!node.is_string()) refuse(node, key, Error::tr("expected text in quotes."));
  if (key == "script_name") {
    if (!scenario.script) refuse(node, key, Error::tr("applies only to {}.", "script"));
    // So that it cannot pass for a built-in recipe.
    scenario.recipe = withoutControls(trimmed(textIn(node)));
    if (!namesAScript(scenario.recipe))
      refuse(node, key, Error::tr("expected a name that ends in .lua."));
    return;
  }
  if (!scenario.recipe.empty()) refuse(node, key, Error::tr("stands instead of recipe. Keep one."));
  scenario.script = scriptIn(node);
  scenario.recipe = "script";
}

void writeText(std::ostream& out, std::string_view text) {
  out << toml::toml_formatter{toml::value{std::string{text}},
                              toml::format_flags::allow_unicode_strings};
}

void writeList(std::ostream& out, std::string_view text) {
  constexpr std::size_t longestOnALine = 200;
  const std::vector<std::string> items = splitAtCommas(text);
  if (text.empty()) {
    out << "[]\n";
  } else if (text.size() <= longestOnALine) {
    out << fmt::format("[\"{}\"]\n", fmt::join(items, "\", \""));
  } else {
    out << fmt::format("[\n  \"{}\",\n]\n", fmt::join(items, "\",\n  \""));
  }
}

void writeScript(std::ostream& out, const Scenario& scenario) {
  if (namesAScript(scenario.recipe)) {
    writeText(out << "script_name = ", scenario.recipe);
    out << '\n';
  }
  const std::string& text = scenario.script->text;
  if (!text.contains("'''")) {
    out << "script = '''\n" << text << "'''\n";
    return;
  }
  out << "script = \"\"\"\n";
  for (const char letter : text) out << (letter == '"' || letter == '\\' ? "\\" : "") << letter;
  out << "\"\"\"\n";
}

template <class Table>
void writeKeys(std::ostream& out, const Table& table, std::string_view section) {
  for (const Key<Table>& key : keysOf<Table>()) {
    if constexpr (std::is_same_v<Table, Scenario>) {
      if (key.name == "recipe" && table.script) {
        writeScript(out, table);
        continue;
      }
    }
    const auto text = key.print(table);
    if (!text) continue;
    const std::size_t dot = key.name.find('.');
    if (dot != std::string_view::npos && key.name.substr(0, dot) != section) {
      section = key.name.substr(0, dot);
      out << "\n[" << section << "]\n";
    }
    out << key.name.substr(dot + 1) << " = ";
    if (key.isList) {
      writeList(out, *text);
    } else if (key.isLiteral(*text)) {
      out << *text << '\n';
    } else {
      writeText(out, *text);
      out << '\n';
    }
  }
}

}  // namespace

void readScenarioKey(Scenario& scenario, const std::string& key, const toml::node& node) {
  static constexpr std::array<std::string_view, 4> tables{"workers", "lock", "worker", "fault"};
  if (key == "script" || key == "script_name") {
    readScriptKey(scenario, key, node);
  } else if (key == "worker") {
    readTables(scenario.exceptions, key, node);
  } else if (key == "fault") {
    readTables(scenario.faults, key, node);
  } else if (key == "workers" || key == "lock") {
    if (!node.is_table()) refuse(node, key, Error::tr("expected a table headed [{}].", key));
    readTable(scenario, key, *node.as_table());
  } else if (node.is_table() || node.is_array_of_tables()) {
    refuse(node, key,
           Error::tr("unknown table: expected {}.", listOf(tables)) + suggestion(key, tables));
  } else {
    readValue(scenario, key, node);
  }
}

Scenario parseScenario(std::string_view toml, const std::string& source) {
  Scenario scenario;
  scenario.origins[""] = source + ":1";
  for (const auto& [key, node] : parseToml(toml, source))
    readScenarioKey(scenario, std::string{key.str()}, node);
  return scenario;
}

Scenario readScenarioFile(const std::string& path) {
  Scenario scenario;
  if (namesAScript(path)) {
    scenario.use(readScriptFile(path));
  } else {
    scenario = parseScenario(readTextFile(path), path);
    loadScriptBeside(path, scenario);
  }
  return scenario;
}

void loadScriptBeside(const std::string& path, Scenario& scenario) {
  if (scenario.script || !namesAScript(scenario.recipe)) return;
  try {
    scenario.use(readScriptBeside(path, scenario.recipe));
  } catch (const InputError& error) {
    refuse(scenario.origins, "recipe", error.what());
  }
}

void loadNamedScript(Scenario& scenario) {
  if (!scenario.script && namesAScript(scenario.recipe))
    scenario.script = readScriptFile(scenario.recipe);
}

std::string toToml(const Scenario& scenario) {
  std::ostringstream out;
  writeKeys(out, scenario, "");
  for (const WorkerException& exception : scenario.exceptions) {
    out << "\n[[worker]]\n";
    writeKeys(out, exception, "worker");
  }
  for (const Fault& fault : scenario.faults) {
    out << "\n[[fault]]\n";
    writeKeys(out, fault, "fault");
  }
  return out.str();
}

}  // namespace locklab
