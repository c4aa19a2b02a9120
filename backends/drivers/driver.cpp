#include "backends/drivers/driver.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "backends/drivers/driver_program.h"
#include "backends/drivers/proxy.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

using AnswerType = Driver::Answer::Type;

std::vector<std::string> commandOf(const DriverPlan& plan, const std::string& proxy) {
  const Scenario& scenario = plan.run.scenario;
  const char* kind = scenario.permits > 1    ? "semaphore"
                     : scenario.hasReaders() ? "read-write"
                                             : "mutex";
  std::vector<std::string> command{
      "/usr/bin/env",
      "LOCKLAB_ADDRESS=" + proxy,
      fmt::format("LOCKLAB_TTL_MS={}", toMilliseconds(scenario.workloadOf(plan.worker).ttl)),
      fmt::format("LOCKLAB_SESSION_MS={}", toMilliseconds(scenario.session)),
      fmt::format("LOCKLAB_PERMITS={}", scenario.permits),
      fmt::format("LOCKLAB_WORKER={}", number(plan.worker)),
      fmt::format("LOCKLAB_KIND={}", kind),
      "/bin/sh"};
  if (plan.install.empty()) {
    command.insert(command.end(), {"-c", scenario.driver});
  } else {
    command.insert(command.end(), {ownFolder() + "/drivers/launch.sh", scenario.recipe});
  }
  return command;
}

/// The first word, and what follows it.
std::pair<std::string_view, std::string_view> splitWord(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
  return {text.substr(0, end), trimmed(text.substr(end))};
}

/// Cut between two letters, so that it fits an event.
std::string fitted(std::string_view text, std::size_t most) {
  if (text.size() <= most) return withoutControls(text);
  while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
  return withoutControls(text.substr(0, most)) + "…";
}

class LiveDriver final : public Driver {
 public:
  LiveDriver(DriverPlan plan, EventLoop& loop, CallLayer& calls)
      : plan_(std::move(plan)),
        calls_(calls),
        traffic_(calls, *plan_.run.lock.server, plan_.session),
        proxy_(loop, traffic_, *plan_.run.lock.server, plan_.worker, plan_.server),
        program_(loop, commandOf(plan_, proxy_.address()),
                 {std::bind_front(&LiveDriver::hear, this),
                  std::bind_front(&LiveDriver::bury, this), [this] { failAsFlooding(); }}) {}

  Task<std::string> start() override {
    // They all start at once, and a JVM needs a core for a second or more.
    const Duration patience = 10s + 1s * plan_.run.scenario.workerCount;
    const std::string name =
        fmt::format("{}{}{}", lockPrefixOf(plan_.run), warmUpName, number(plan_.worker));
    std::string library;
    for (const auto& [line, expected] : {std::pair<std::string, AnswerType>{"", AnswerType::Ready},
                                         {"acquire " + name + " write 0", AnswerType::Granted},
                                         {"release " + name, AnswerType::Released}}) {
      if (!line.empty()) ask(line, expected);
      if (!co_await answered_.wait(calls_.scheduler().now() + patience))
        fail(Error::tr("did not say \"locklab {}\" within {}. Does it flush its output?",
                       wordOf(expected), toText(patience)));
      if (answer_.type != expected)
        fail(Error::tr("could not take and release a lock that nobody else wants."));
      if (line.empty()) library = answer_.text;
    }
    hasStarted_ = true;
    co_return library;
  }

  std::int32_t processId() const override { return program_.id(); }

  Task<Answer> acquire(std::string_view name, Mode mode, Duration patience,
                       std::function<void()> onLost, Where where) override {
    traffic_.beginStep(Step::Acquire, where);
    ask(fmt::format("acquire {} {} {}", name, nameOf(mode), toMilliseconds(patience)),
        AnswerType::Granted);
    wanted_ = std::move(onLost);
    if (!std::exchange(isLookingOut_, true)) calls_.scheduler().spawn(lookOutForWaiting());
    co_await answered_.wait();
    co_return answer_;
  }

  Task<> release(std::string_view name, Where where) override {
    holds_.pop_back();
    traffic_.beginStep(Step::Release, where);
    ask(fmt::format("release {}", name), AnswerType::Released);
    co_await answered_.wait();
  }

  void pause(bool paused) override { program_.pause(paused); }
  void disconnect() override { proxy_.dropAll(); }
  void followCondition() override { proxy_.wake(); }
  void dismiss() override { program_.dismiss(); }

 private:
  static constexpr std::array<std::string_view, 5> answerWords{"ready", "granted", "refused",
                                                               "released", "error"};
  static std::string_view wordOf(AnswerType type) { return answerWords[std::to_underlying(type)]; }

  void ask(std::string_view line, AnswerType expected) {
    answered_.shut();
    expected_ = expected;
    program_.send(line);
  }

  // One timer serves many takes. With a hold, a library that is only slow would pass for
  // deadlocked.
  Task<> lookOutForWaiting() {
    constexpr Duration interval = 50ms;
    do {
      co_await calls_.scheduler().sleep(interval);
    } while (!traffic_.noteIfWaiting(holds_.empty() ? interval : 10 * interval));
    isLookingOut_ = false;
  }

  // A line that was printed just before a pause is heard after it, as a reply would be.
  void hear(std::string_view line, bool isOutput) {
    constexpr std::size_t linesKept = 8;
    constexpr std::size_t longestKept = 240;
    const std::string text = fitted(trimmed(line), longestKept);
    if (text.empty()) return;
    const auto [first, rest] = splitWord(text);
    const auto [word, more] = splitWord(rest);
    const auto answer = std::ranges::find(answerWords, word);
    const bool isOfTheProtocol =
        isOutput && first == "locklab" && (answer != answerWords.end() || word == "lost");
    // The frames of a stack trace would push its first line out.
    if (isOfTheProtocol ? word == "error" : first != "at") {
      if (lastOutput_.size() == linesKept) lastOutput_.pop_front();
      lastOutput_.push_back(text);
    }
    if (!isOfTheProtocol)
      return calls_.record().note({.kind = Kind::Printed}, {}, {.content = text});
    calls_.scheduler().spawn(
        word == "lost"
            ? loseHolds()
            : take({static_cast<AnswerType>(answer - answerWords.begin()), std::string{more}}));
  }

  Task<> loseHolds() {
    for (const std::function<void()>& onLost : holds_) onLost();
    co_return;
  }

  Task<> take(Answer answer) {
    const bool threw = answer.type == AnswerType::Error;
    const bool isRefusal = expected_ == AnswerType::Granted && answer.type == AnswerType::Refused;
    if (expected_ != answer.type && !isRefusal && !threw)
      fail(Error::tr("said \"locklab {}\" when it had not been asked for that.",
                     wordOf(answer.type)));
    if (threw && hasStarted_)
      calls_.record().note({.kind = Kind::DriverFailed}, {}, {.content = answer.text});
    if (!std::exchange(expected_, {})) co_return;
    if (hasStarted_ && answer.type == AnswerType::Granted) holds_.push_back(std::move(wanted_));
    traffic_.endStep(!holds_.empty());
    answer_ = std::move(answer);
    answered_.open();
  }

  void bury(const std::string& how) {
    if (!hasStarted_) fail(Error::tr("ended before it was ready ({}).", how));
    // Of its last lines, one that names an error says most.
    const auto namesAnError = [](const std::string& line) {
      return line.contains("Error") || line.contains("Exception");
    };
    const auto named = std::ranges::find_last_if(lastOutput_, namesAnError);
    const std::string last = !named.empty()        ? named.front()
                             : lastOutput_.empty() ? ""
                                                   : lastOutput_.back();
    // This destroys the driver.
    const OnExit onExit = plan_.onExit;
    onExit(fitted(last.empty() ? how : how + ": " + last, Texts::longest - 4));
  }

  [[noreturn]] void failAsFlooding() const {
    fail(Error::tr("floods its output, with more than {} lines or {} MiB a second.",
                   DriverProgram::mostLinesASecond, DriverProgram::mostBytesASecond >> 20));
  }

  [[noreturn]] void fail(const std::string& problem) const {
    std::string text = Error::tr("Worker {}'s driver {}", number(plan_.worker), problem);
    if (!hasStarted_ && !plan_.install.empty())
      text += Error::tr("\nTo get what {} needs: {}", plan_.run.scenario.recipe, plan_.install);
    throw SystemError(text + (lastOutput_.empty()
                                  ? Error::tr("\nIt has printed nothing else.")
                                  : Error::tr("\nIts last output:\n  {}",
                                              fmt::format("{}", fmt::join(lastOutput_, "\n  ")))));
  }

  DriverPlan plan_;
  CallLayer& calls_;
  Traffic traffic_;
  Proxy proxy_;
  DriverProgram program_;
  Latch answered_{calls_.scheduler()};
  /// While a line is open: the answer if all goes well.
  std::optional<AnswerType> expected_ = AnswerType::Ready;
  Answer answer_;
  /// The `onLost` of the open acquire, and of each hold.
  std::function<void()> wanted_;
  std::vector<std::function<void()>> holds_;
  std::deque<std::string> lastOutput_;
  bool hasStarted_ = false;
  bool isLookingOut_ = false;
};

}  // namespace

std::unique_ptr<Driver> launchDriver(DriverPlan plan, EventLoop& loop, CallLayer& calls) {
  return std::make_unique<LiveDriver>(std::move(plan), loop, calls);
}

}  // namespace locklab
