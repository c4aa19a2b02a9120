#include "core/formats/jepsen.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/formats/export_support.h"
#include "core/formats/file_kind.h"
#include "core/formats/jepsen_phrases.h"
#include "core/formats/json_text.h"
#include "core/formats/mutex_check.h"
#include "core/formats/mutex_lanes.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

constexpr std::size_t largestFile = 1 << 30;

std::string readText(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::string chunk(1 << 16, '\0');
  while (file) {
    file.read(chunk.data(), std::ssize(chunk));
    const auto count = static_cast<std::size_t>(file.gcount());
    if (text.size() + count > largestFile) {
      throw InputError(Error::tr("{}: a Jepsen history may be at most 1 GiB.", path));
    }
    text.append(chunk, 0, count);
  }
  if (!file.eof()) {
    throw InputError(Error::tr("{}: cannot read this file: {}.", path, std::strerror(errno)));
  }
  return text;
}

RunHeader headerOf(const std::string& source, std::size_t lanes) {
  RunHeader header{.lock = {OwnerRule::OneEntry, {}}, .engine = "jepsen"};
  header.scenario.title = source.substr(source.rfind('/') + 1);
  header.scenario.recipe = "mutex";
  header.scenario.stock = 0;
  header.scenario.workerCount = static_cast<std::int32_t>(lanes);
  return header;
}

JepsenFinding explain(const Unexplained& unexplained, const MutexHistory& history,
                      const MutexLanes& lanes, const SourceText& file) {
  const MutexHistory::Entry& entry = history.entries[unexplained.entry];
  const auto processOf = [&](std::size_t operation) {
    return history.processes[history.operations[operation].process];
  };
  Finding finding{FindingKind::ForeignRelease,
                  entry.at,
                  {lanes.laneOf[entry.operation]},
                  {{phrase::jepsenReleasedFreeLock, {processOf(entry.operation), entry.index}},
                   {lanes.laneOf[entry.operation]}}};
  if (unexplained.holder) {
    finding.kind = FindingKind::TwoHolders;
    finding.workers.insert(finding.workers.begin(), lanes.laneOf[*unexplained.holder]);
    const bool isOwnHold = processOf(*unexplained.holder) == processOf(entry.operation);
    finding.cause.text.phrase =
        isOwnHold ? phrase::jepsenAcquiredOwnLock : phrase::jepsenAcquiredHeldLock;
    // Between two processes, it was the system under test that failed.
    if (!isOwnHold) finding.cause.blames.clear();
    finding.cause.text.arguments.emplace_back(processOf(*unexplained.holder));
  }
  std::erase(finding.workers, WorkerId::None);
  std::erase(finding.cause.blames, WorkerId::None);
  return {std::move(finding), entry.index, file.lineAt(entry.offset)};
}

std::string lanesJson(const std::vector<WorkerId>& lanes) {
  std::vector<std::int32_t> numbers(lanes.size());
  std::ranges::transform(lanes, numbers.begin(), number);
  return fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string findingJson(const JepsenFinding& finding) {
  return fmt::format(
      R"({{"kind": "{}", "index": {}, "line": {}, "at_s": {}, "workers": {}, "blames": {}, "text": {}}})",
      nameOf(finding.kind), finding.index, finding.line, toSeconds(finding.at),
      lanesJson(finding.workers), lanesJson(finding.cause.blames),
      jsonString(render(finding.cause.text)));
}

}  // namespace

JepsenHistory readJepsenFile(const std::string& path, const Progress& progress) {
  return readJepsenText(readText(path), path, progress);
}

JepsenHistory readJepsenText(std::string_view text, const std::string& source,
                             const Progress& progress) {
  checkIsNotUtf16(text, source);
  const SourceText file{text, source};
  Stage parsing{progress, text.size(), 0, 0.9};
  const MutexHistory history = (isJsonName(source) ? parseJsonHistory : parseEdnHistory)(
      file, [&](std::size_t offset) { parsing.reach(offset); });
  MutexLanes lanes = layOutLanes(history);

  JepsenHistory result{headerOf(source, lanes.names.size())};
  if (const auto unexplained = checkMutex(history)) {
    result.exclusion = Verdict::Violated;
    result.findings.push_back(explain(*unexplained, history, lanes, file));
  }
  result.events = std::move(lanes.events);
  result.laneNames = std::move(lanes.names);
  if (progress) progress(1);
  return result;
}

Message headlineOf(const JepsenHistory& history) {
  return {history.exclusion == Verdict::Ok ? phrase::jepsenLinearizable
                                           : phrase::jepsenNotLinearizable};
}

std::string toJson(const JepsenHistory& history) {
  std::vector<std::string> findings(history.findings.size());
  std::ranges::transform(history.findings, findings.begin(), findingJson);
  return fmt::format(
      "{{\n  \"title\": {},\n  \"engine\": {},\n  \"exclusion\": \"{}\",\n  \"findings\": [{}]\n}}",
      jsonString(history.header.scenario.title), jsonString(history.header.engine),
      nameOf(history.exclusion), fmt::join(findings, ", "));
}

std::string toText(const JepsenHistory& history) {
  std::string text = fmt::format("{}\nJepsen mutex history\n\n{}.\n\n  Exclusion  {}\n",
                                 withoutControls(history.header.scenario.title),
                                 render(headlineOf(history)), nameOf(history.exclusion));
  if (!history.findings.empty()) text += "\nFindings\n";
  for (const JepsenFinding& finding : history.findings) {
    text += fmt::format("  line {}  {}\n", finding.line, render(finding.cause.text));
  }
  return text;
}

}  // namespace locklab
