#include "core/scenario/keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/errors.h"
#include "core/scenario/move.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

// Each kind of value says what it expects, reads it and writes it.

struct Text {
  std::string expected() const { return Error::tr("text"); }
  std::optional<std::string> parse(std::string_view text) const { return std::string{text}; }
  std::string print(const std::string& value) const { return value; }
};

struct Verb {
  std::string expected() const { return Error::tr("one word, such as \"SET\" or \"create\""); }
  std::optional<std::string> parse(std::string_view text) const {
    constexpr std::size_t longest = 32;
    const std::string word = folded(text);
    const bool isPlain =
        !word.empty() && word.size() <= longest && word.front() >= 'a' &&
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
    return isPlain ? std::optional{std::string{trimmed(text)}} : std::nullopt;
  }
  std::string print(const std::string& value) const { return value; }
};

struct Flag {
  std::string expected() const { return Error::tr("true or false"); }
  std::optional<bool> parse(std::string_view text) const {
    const std::string word = folded(text);
    return word == "true" || word == "false" ? std::optional{word == "true"} : std::nullopt;
  }
  std::string print(bool value) const { return value ? "true" : "false"; }
};

/// A whole number within limits, or one word that stands for a special value.
template <class Value>
struct Whole {
  std::int64_t least;
  std::int64_t most;
  std::string_view word{};
  Value meaning{};

  std::string expected() const {
    return word.empty() ? Error::tr("a whole number from {} to {}", least, most)
                        : Error::tr("a whole number from {} to {}, or \"{}\"", least, most, word);
  }
  std::optional<Value> parse(std::string_view text) const {
    if (!word.empty() && folded(text) == word) return meaning;
    const auto value = parseInteger(trimmed(text));
    if (!value || *value < least || *value > most) return {};
    return static_cast<Value>(*value);
  }
  std::string print(Value value) const {
    if (!word.empty() && value == meaning) return std::string{word};
    return std::to_string(static_cast<std::int64_t>(value));
  }
};
using Count = Whole<std::int32_t>;

struct Span {
  Duration least{};
  std::string expected() const {
    return Error::tr("a time from {} to {} with its unit (us, ms, s or min), such as \"2s\"",
                     toText(least), toText(longestDuration));
  }
  std::optional<Duration> parse(std::string_view text) const {
    const auto value = parseDuration(text);
    return value >= least ? value : std::nullopt;
  }
  std::string print(Duration value) const { return toText(value); }
};

struct Shift {
  std::string expected() const {
    return Error::tr("a time with its unit, such as \"20ms\" or \"-1min\"");
  }
  std::optional<Duration> parse(std::string_view text) const {
    text = trimmed(text);
    const bool back = text.starts_with('-');
    const auto value = parseDuration(text.substr(back || text.starts_with('+') ? 1 : 0));
    return value && back ? -*value : value;
  }
  std::string print(Duration value) const {
    return value < 0s ? "-" + toText(-value) : toText(value);
  }
};

struct Range {
  std::string expected() const {
    return Error::tr("{}, or a rising range such as \"5ms..20ms\"", Span{}.expected());
  }
  std::optional<DurationRange> parse(std::string_view text) const {
    return parseDurationRange(text);
  }
  std::string print(DurationRange value) const { return toText(value); }
};

template <class Enum>
struct Choice {
  Words words;
  std::string expected() const { return listOf(words); }
  std::optional<Enum> parse(std::string_view text) const {
    const auto found = std::ranges::find(words, folded(text));
    if (found == words.end()) return {};
    return static_cast<Enum>(found - words.begin());
  }
  std::string print(Enum value) const { return std::string{nameOf(value)}; }
};

struct Servers {
  std::string expected() const { return Error::tr("a list of {}", listOf(serverNames)); }
  std::optional<ServerSet> parse(std::string_view text) const {
    ServerSet set{};
    for (const std::string& name : splitAtCommas(text)) {
      const auto server = Choice<Server>{serverNames}.parse(name);
      if (!server) return {};
      set = set | *server;
    }
    return set;
  }
  std::string print(ServerSet set) const {
    return fmt::format("{}", fmt::join(namesIn(set), ", "));
  }
};

// A name becomes part of a key, a path and an SQL literal, so it has only plain letters.
struct LockNames {
  std::string expected() const {
    return Error::tr("a list of 1 to {} names, each of up to {} letters a-z, digits or - _ . :",
                     mostTakes, longestLockName);
  }
  std::optional<std::vector<std::string>> parse(std::string_view text) const {
    std::vector<std::string> names = splitAtCommas(text);
    const auto isPlain = [](const std::string& name) {
      return !name.empty() && name.size() <= longestLockName &&
             name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:") ==
                 std::string::npos;
    };
    if (names.size() > mostTakes || !std::ranges::all_of(names, isPlain)) return {};
    return names;
  }
  std::string print(const std::vector<std::string>& names) const {
    return fmt::format("{}", fmt::join(names, ", "));
  }
};

struct Moves {
  std::string expected() const {
    return Error::tr("a list of up to {} moves, such as \"w1 acquire\", \"w2 kill\" or \"wait 2s\"",
                     mostMoves);
  }
  std::optional<std::vector<Move>> parse(std::string_view text) const {
    std::vector<Move> moves;
    if (trimmed(text).empty()) return moves;
    for (const std::string& item : splitAtCommas(text)) {
      const std::optional<Move> move = parseMove(item);
      if (!move || moves.size() == mostMoves) return {};
      moves.push_back(*move);
    }
    return moves;
  }
  std::string print(const std::vector<Move>& moves) const {
    std::string text;
    for (const Move& move : moves) text += (text.empty() ? "" : ", ") + toText(move);
    return text;
  }
};

template <class Table, class Member, class Kind>
Key<Table> key(std::string_view name, Member Table::* member, Kind kind) {
  const auto parse = [=](Table& table, std::string_view text) {
    const auto value = kind.parse(text);
    if (!value) return false;
    const auto& parsed = *value;
    table.*member = Member{parsed};
    return true;
  };
  const auto print = [=](const Table& table) -> std::optional<std::string> {
    if constexpr (std::is_same_v<Member, WorkerId>) {
      if (table.*member == WorkerId::None) return {};
    }
    const decltype(kind.parse("")) value = table.*member;
    return value ? std::optional{kind.print(*value)} : std::nullopt;
  };
  return {name,
          [=] { return kind.expected(); },
          std::is_same_v<Kind, Text> || std::is_same_v<Kind, Verb>,
          std::is_same_v<Kind, Servers> || std::is_same_v<Kind, LockNames> ||
              std::is_same_v<Kind, Moves>,
          parse,
          print};
}

// A path keeps its case. Whoever reads the key loads the script, since only it knows from where.
Key<Scenario> recipeKey() {
  Key<Scenario> recipe = key("recipe", &Scenario::recipe, Text{});
  recipe.parse = [](Scenario& scenario, std::string_view text) {
    if (scenario.script && trimmed(text) == scenario.recipe) return true;
    scenario.recipe = namesAScript(text) ? std::string{trimmed(text)} : folded(text);
    scenario.script.reset();
    return true;
  };
  return recipe;
}

constexpr Count requestCount{0, 1'000'000'000, "unlimited", unlimitedRequests};

auto makeKeys(const Scenario* /*table*/) {
  return std::array{
      key("title", &Scenario::title, Text{}),
      recipeKey(),
      key("stock", &Scenario::stock, Count{0, mostStock}),
      key("store", &Scenario::store, Choice<Server>{Words{serverNames}.first(3)}),
      key("seed", &Scenario::seed, Whole<std::int64_t>{0, INT64_MAX}),
      key("time_limit", &Scenario::timeLimit, Span{1ms}),
      key("moves", &Scenario::moves, Moves{}),
      key("workers.count", &Scenario::workerCount, Count{1, mostWorkers}),
      key("workers.processes", &Scenario::processes, Count{0, mostProcesses}),
      key("workers.threads", &Scenario::threads, Count{1, 256}),
      key("workers.requests", &Scenario::requests, requestCount),
      key("workers.duration", &Scenario::duration, Span{1ms}),
      key("workers.work", &Scenario::work, Range{}),
      key("workers.think", &Scenario::think, Range{}),
      key("workers.stagger", &Scenario::stagger, Span{}),
      key("workers.latency", &Scenario::latency, Span{}),
      key("workers.takes", &Scenario::takes, LockNames{}),
      key("workers.gap", &Scenario::gap, Span{}),
      key("workers.mode", &Scenario::mode, Choice<Mode>{modeNames}),
      key("workers.patience", &Scenario::patience, Span{}),
      key("workers.commit", &Scenario::commit, Choice<Commit>{commitNames}),
      key("lock.expiry", &Scenario::expiry, Flag{}),
      key("lock.ttl", &Scenario::ttl, Span{1ms}),
      key("lock.retry", &Scenario::retry, Span{}),
      key("lock.session", &Scenario::session, Span{100ms}),
      key("lock.fencing", &Scenario::fencing, Flag{}),
      key("lock.permits", &Scenario::permits, Count{1, mostPermits}),
  };
}

auto makeKeys(const WorkerException* /*table*/) {
  return std::array{
      key("worker.id", &WorkerException::id, Whole<WorkerId>{1, mostWorkers}),
      key("worker.start", &WorkerException::start, Span{}),
      key("worker.work", &WorkerException::work, Range{}),
      key("worker.think", &WorkerException::think, Range{}),
      key("worker.latency", &WorkerException::latency, Span{}),
      key("worker.requests", &WorkerException::requests, requestCount),
      key("worker.takes", &WorkerException::takes, LockNames{}),
      key("worker.gap", &WorkerException::gap, Span{}),
      key("worker.mode", &WorkerException::mode, Choice<Mode>{modeNames}),
      key("worker.patience", &WorkerException::patience, Span{}),
      key("worker.commit", &WorkerException::commit, Choice<Commit>{commitNames}),
      key("worker.ttl", &WorkerException::ttl, Span{1ms}),
  };
}

auto makeKeys(const Fault* /*table*/) {
  return std::array{
      key("fault.do", &Fault::kind, Choice<FaultKind>{faultNames}),
      key("fault.worker", &Fault::worker,
          Whole<WorkerId>{1, mostWorkers, "holder", WorkerId::Holder}),
      key("fault.at", &Fault::at, Span{}),
      key("fault.before", &Fault::before, Choice<Step>{stepNames}),
      key("fault.after", &Fault::after, Choice<Step>{stepNames}),
      key("fault.command", &Fault::command, Verb{}),
      key("fault.nth", &Fault::nth, Count{1, 1'000'000'000}),
      key("fault.for", &Fault::lasts, Span{1ms}),
      key("fault.by", &Fault::by, Shift{}),
      key("fault.from", &Fault::from, Servers{}),
      key("fault.server", &Fault::server, Choice<Server>{serverNames}),
  };
}

std::string_view lastPart(std::string_view key) {
  return key.substr(key.rfind('.') + 1);
}

}  // namespace

template <class Table>
const Key<Table>& findKey(const Table& table, std::string_view name) {
  const auto keys = keysOf<Table>();
  const auto found = std::ranges::find(keys, name, &Key<Table>::name);
  if (found != keys.end()) return *found;

  // The right key in the wrong table is the commonest slip.
  std::vector<std::string_view> names;
  std::string hint;
  for (const Key<Table>& known : keys) {
    names.push_back(known.name);
    if (lastPart(known.name) == lastPart(name)) hint = suggestion(known.name, {&known.name, 1});
  }
  if (hint.empty()) hint = suggestion(name, names);
  refuse(table.origins, name,
         hint.empty() ? Error::tr("unknown key. Expected {}.", listOf(names))
                      : Error::tr("unknown key.") + hint);
}

template <class Table>
std::span<const Key<Table>> keysOf() {
  static const auto keys = makeKeys(static_cast<const Table*>(nullptr));
  return keys;
}

template <class Table>
void assign(Table& table, std::string_view key, std::string_view text, std::string_view origin) {
  if (origin.empty()) {
    table.origins.erase(std::string{key});
  } else {
    table.origins[std::string{key}] = origin;
  }
  const Key<Table>& known = findKey(table, key);
  if (!known.parse(table, text)) {
    refuse(table.origins, key,
           Error::tr("expected {}, found {}.", known.expected(), inQuotes(text)));
  }
}

template <class Table>
std::string textOf(const Table& table, std::string_view key) {
  return findKey(table, key).print(table).value_or("");
}

void overrideSetting(Scenario& scenario, std::string_view key, std::string_view text,
                     std::string_view origin) {
  constexpr std::string_view oneWorker = "worker.";
  if (const std::size_t dot = key.rfind('.');
      key.starts_with(oneWorker) && dot > oneWorker.size()) {
    WorkerException named;
    assign(named, "worker.id", key.substr(oneWorker.size(), dot - oneWorker.size()), origin);
    const auto found = std::ranges::find(scenario.exceptions, named.id, &WorkerException::id);
    return assign(
        found != scenario.exceptions.end() ? *found : scenario.exceptions.emplace_back(named),
        std::string{oneWorker}.append(lastPart(key)), text, origin);
  }
  assign(scenario, key, text, origin);
  if (key == "workers.requests") scenario.duration.reset();
  if (key == "workers.duration") scenario.requests.reset();
}

template std::span<const Key<Scenario>> keysOf();
template std::span<const Key<WorkerException>> keysOf();
template std::span<const Key<Fault>> keysOf();
template const Key<Scenario>& findKey(const Scenario&, std::string_view);
template const Key<WorkerException>& findKey(const WorkerException&, std::string_view);
template const Key<Fault>& findKey(const Fault&, std::string_view);
template void assign(Scenario&, std::string_view, std::string_view, std::string_view);
template void assign(WorkerException&, std::string_view, std::string_view, std::string_view);
template void assign(Fault&, std::string_view, std::string_view, std::string_view);
template std::string textOf(const Scenario&, std::string_view);
template std::string textOf(const WorkerException&, std::string_view);
template std::string textOf(const Fault&, std::string_view);

}  // namespace locklab
