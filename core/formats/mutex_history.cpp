#include "core/formats/mutex_history.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

using Function = MutexHistory::Function;
using Result = MutexHistory::Result;

constexpr Time noTime = Time::min();
constexpr Duration longestHistory = std::chrono::years{10};
constexpr Duration untimedStep = 1ms;

/// The text of the keys that matter; empty where one is absent or nil.
struct Fields {
  std::size_t offset;
  std::string_view type, f, process, time, index;
};

std::string_view* fieldOf(Fields& fields, std::string_view key) {
  if (key == ":type") return &fields.type;
  if (key == ":f") return &fields.f;
  if (key == ":process") return &fields.process;
  if (key == ":time") return &fields.time;
  return key == ":index" ? &fields.index : nullptr;
}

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

class Parser {
 public:
  explicit Parser(EdnReader& reader) : reader_(reader) {}

  void readEntry() {
    const Fields fields = readFields();
    const std::int64_t position = position_++;
    if (fields.process == ":nemesis") return;

    const std::size_t process = processOf(fields);
    const Function function = functionOf(fields);
    const std::optional<Result> result = resultOf(fields);
    // Some clients log with :info, outside any operation.
    if (result == Result::Info && !open_[process]) return;
    const std::size_t operation =
        result ? answer(fields, process, function, *result) : invoke(fields, process, function);
    history_.entries.push_back(
        {operation, integerOf(fields, ":index", fields.index).value_or(position),
         Time{integerOf(fields, ":time", fields.time).value_or(noTime.count())}, fields.offset});
  }

  MutexHistory finish() {
    settleTimes(history_.entries);
    return std::move(history_);
  }

 private:
  Fields readFields() {
    const bool isMap = reader_.enter('{');
    Fields fields{reader_.offset()};
    if (!isMap) {
      expected(fields, "a map such as {:type :invoke, :f :acquire, :process 0}", reader_.value());
    }
    while (!reader_.leave('}', fields.offset)) {
      const std::string_view key = reader_.value();
      const std::string_view value = reader_.value();
      std::string_view* field = fieldOf(fields, key);
      if (field == nullptr || value == "nil") continue;
      if (!field->empty()) reader_.refuse(fields.offset, Error::tr("this map has {} twice", key));
      *field = value;
    }
    return fields;
  }

  std::size_t processOf(const Fields& fields) {
    const auto number = ednInteger(fields.process);
    if (!number && !fields.process.starts_with(':') && !fields.process.starts_with('"')) {
      expected(fields, ":process with a number or :nemesis", fields.process);
    }
    const auto [known, isNew] = processes_.try_emplace(
        number ? std::to_string(*number) : std::string{fields.process}, open_.size());
    if (isNew) {
      history_.processes.push_back(withoutControls(known->first));
      open_.emplace_back();
    }
    return known->second;
  }

  Function functionOf(const Fields& fields) const {
    if (fields.f == ":acquire") return Function::Acquire;
    if (fields.f == ":release") return Function::Release;
    expected(fields, ":f with :acquire or :release, as in a mutex history", fields.f);
  }

  std::optional<Result> resultOf(const Fields& fields) const {
    if (fields.type == ":invoke") return {};
    if (fields.type == ":ok") return Result::Ok;
    if (fields.type == ":fail") return Result::Fail;
    if (fields.type == ":info") return Result::Info;
    expected(fields, ":type with :invoke, :ok, :fail or :info", fields.type);
  }

  std::optional<std::int64_t> integerOf(const Fields& fields, std::string_view key,
                                        std::string_view text) const {
    const auto number = ednInteger(text);
    if (number || text.empty()) return number;
    expected(fields, Error::tr("{} with a whole number of 64 bits", key), text);
  }

  std::size_t invoke(const Fields& fields, std::size_t process, Function function) {
    if (open_[process]) {
      reader_.refuse(fields.offset,
                     Error::tr("process {} invokes an operation before its last was answered",
                               history_.processes[process]));
    }
    history_.operations.push_back({process, function});
    return open_[process].emplace(history_.operations.size() - 1);
  }

  std::size_t answer(const Fields& fields, std::size_t process, Function function, Result result) {
    const auto operation = std::exchange(open_[process], std::nullopt);
    if (!operation || history_.operations[*operation].function != function) {
      reader_.refuse(fields.offset, Error::tr("process {} has invoked no {} for this to answer",
                                              history_.processes[process], fields.f));
    }
    history_.operations[*operation].result = result;
    history_.operations[*operation].answer = history_.entries.size();
    return *operation;
  }

  [[noreturn]] void expected(const Fields& fields, std::string_view what,
                             std::string_view found) const {
    reader_.refuse(fields.offset, Error::tr("expected {}, found {}", what,
                                            found.empty() ? "none" : inQuotes(found)));
  }

  EdnReader& reader_;
  MutexHistory history_;
  std::map<std::string, std::size_t> processes_;
  /// Each process's operation that awaits its answer.
  std::vector<std::optional<std::size_t>> open_;
  std::int64_t position_ = 0;
};

}  // namespace

MutexHistory parseMutexHistory(EdnReader& reader, const std::function<void(std::size_t)>& onEntry) {
  if (reader.atEnd())
    reader.refuse(0, Error::tr("expected a Jepsen history, but the file holds nothing"));
  const std::size_t begin = reader.offset();
  const char closing = reader.enter('[') ? ']' : reader.enter('(') ? ')' : '\0';
  Parser parser{reader};
  do {
    if (closing != '\0' && reader.leave(closing, begin)) break;
    onEntry(reader.offset());
    parser.readEntry();
  } while (closing != '\0' || !reader.atEnd());
  if (!reader.atEnd())
    reader.refuse(reader.offset(), Error::tr("expected nothing after the history's end"));
  return parser.finish();
}

}  // namespace locklab
