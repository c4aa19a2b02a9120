#include "core/formats/history_builder.h"

#include <algorithm>
#include <utility>

#include "core/formats/edn_reader.h"

namespace locklab {
namespace {

constexpr Time noTime = Time::min();
constexpr Duration longestHistory = std::chrono::years{10};
constexpr Duration untimedStep = 1ms;

// Only the order of entries is evidence, so their times are bent to it.
void settleTimes(std::vector<MutexHistory::Entry>& entries) {
  const auto timed =
      std::ranges::find_if(entries, [](const auto& entry) { return entry.at != noTime; });
  Time last{};
  if (timed == entries.end()) {
    for (MutexHistory::Entry& entry : entries) entry.at = std::exchange(last, last + untimedStep);
    return;
  }
  // Jepsen counts from the test's start, but others write the reading of some clock.
  const Time origin = timed->at < 0s || timed->at > longestDuration ? timed->at : Time{};
  for (MutexHistory::Entry& entry : entries) {
    if (entry.at > origin) {
      const auto elapsed = static_cast<std::uint64_t>(entry.at.count()) - origin.count();
      last = std::max(last, Time{std::min<std::uint64_t>(elapsed, longestHistory.count())});
    }
    entry.at = last;
  }
}

}  // namespace

std::string_view* HistoryBuilder::Fields::find(std::string_view name) {
  if (name == "type") return &type;
  if (name == "f") return &f;
  if (name == "process") return &process;
  if (name == "time") return &time;
  return name == "index" ? &index : nullptr;
}

void HistoryBuilder::add(const Fields& fields) {
  const std::int64_t position = position_++;
  if (keywordIn(fields.process) == "nemesis") return;

  const std::size_t process = processOf(fields);
  const Function function = functionOf(fields);
  const std::optional<Result> result = resultOf(fields);
  // Some clients log with :info, outside any operation.
  if (result == Result::Info && !open_[process]) return;

  const std::size_t operation =
      result ? answer(fields, process, function, *result) : invoke(fields, process, function);
  history_.entries.push_back(
      {operation, integerOf(fields, "index", fields.index).value_or(position),
       Time{integerOf(fields, "time", fields.time).value_or(noTime.count())}, fields.offset});
}

MutexHistory HistoryBuilder::finish() {
  settleTimes(history_.entries);
  return std::move(history_);
}

std::string_view HistoryBuilder::keywordIn(std::string_view value) const {
  if (syntax_ == Syntax::Edn) return value.starts_with(':') ? value.substr(1) : "";
  if (!value.starts_with('"')) return {};
  // Some converters keep the colon.
  value = value.substr(1, value.size() - 2);
  return value.substr(value.starts_with(':') ? 1 : 0);
}

std::string HistoryBuilder::spelt(std::string_view keyword) const {
  return syntax_ == Syntax::Edn ? fmt::format(":{}", keyword) : fmt::format("\"{}\"", keyword);
}

std::size_t HistoryBuilder::processOf(const Fields& fields) {
  const auto number = ednInteger(fields.process);
  if (!number && !fields.process.starts_with(':') && !fields.process.starts_with('"')) {
    expected(fields.offset, Error::tr("{} with a number or {}", spelt("process"), spelt("nemesis")),
             fields.process);
  }
  const auto [known, isNew] = processes_.try_emplace(
      number ? std::to_string(*number) : std::string{fields.process}, open_.size());
  if (isNew) {
    history_.processes.push_back(withoutControls(known->first));
    open_.emplace_back();
  }
  return known->second;
}

MutexHistory::Function HistoryBuilder::functionOf(const Fields& fields) const {
  if (keywordIn(fields.f) == "acquire") return Function::Acquire;
  if (keywordIn(fields.f) == "release") return Function::Release;
  expected(fields.offset,
           Error::tr("{} with {} or {}, as in a mutex history", spelt("f"), spelt("acquire"),
                     spelt("release")),
           fields.f);
}

std::optional<MutexHistory::Result> HistoryBuilder::resultOf(const Fields& fields) const {
  const std::string_view type = keywordIn(fields.type);
  if (type == "invoke") return {};
  if (type == "ok") return Result::Ok;
  if (type == "fail") return Result::Fail;
  if (type == "info") return Result::Info;
  expected(fields.offset,
           Error::tr("{} with {}, {}, {} or {}", spelt("type"), spelt("invoke"), spelt("ok"),
                     spelt("fail"), spelt("info")),
           fields.type);
}

std::optional<std::int64_t> HistoryBuilder::integerOf(const Fields& fields, std::string_view key,
                                                      std::string_view text) const {
  const auto number = ednInteger(text);
  if (number || text.empty()) return number;
  expected(fields.offset, Error::tr("{} with a whole number of 64 bits", spelt(key)), text);
}

std::size_t HistoryBuilder::invoke(const Fields& fields, std::size_t process, Function function) {
  if (open_[process]) {
    file_.refuse(fields.offset,
                 Error::tr("process {} invokes an operation before its last was answered",
                           history_.processes[process]));
  }
  history_.operations.push_back({process, function});
  return open_[process].emplace(history_.operations.size() - 1);
}

std::size_t HistoryBuilder::answer(const Fields& fields, std::size_t process, Function function,
                                   Result result) {
  const auto operation = std::exchange(open_[process], std::nullopt);
  if (!operation || history_.operations[*operation].function != function) {
    file_.refuse(fields.offset, Error::tr("process {} has invoked no {} for this to answer",
                                          history_.processes[process], fields.f));
  }
  history_.operations[*operation].result = result;
  history_.operations[*operation].answer = history_.entries.size();
  return *operation;
}

void HistoryBuilder::expected(std::size_t offset, std::string_view what,
                              std::string_view found) const {
  if (syntax_ == Syntax::Json && found.starts_with('"')) found = found.substr(1, found.size() - 2);
  file_.refuse(offset,
               Error::tr("expected {}, found {}", what, found.empty() ? "none" : inQuotes(found)));
}

}  // namespace locklab
