#include "backends/drivers/driver_program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "core/scenario/words.h"

namespace locklab {
namespace {

constexpr std::size_t longestPrintedLine = 64 << 10;
constexpr Duration graceToExit = 200ms;
// The warden exits once all of the driver's processes have gone.
constexpr Duration longestDeath = 5s;

// These come only when asked for, however fast that is.
bool isAnAnswer(std::string_view line) {
  return line.starts_with("locklab granted") || line.starts_with("locklab refused") ||
         line.starts_with("locklab released");
}

/// Ends a warden when the loop has time for it, or itself ends. To wait for a JVM to die would hold
/// the other workers up.
struct Burial {
  ~Burial() {
    if (!warden->waitForExit(notBefore - EventLoop::now())) ::kill(warden->id(), SIGTERM);
    warden->waitForExit(longestDeath);
  }

  std::shared_ptr<ChildProcess> warden;
  Time notBefore;
};

}  // namespace

DriverProgram::DriverProgram(EventLoop& loop, std::vector<std::string> command, Listener listener)
    : loop_(loop), listener_(std::move(listener)) {
  auto [itsInput, input] = makePipe();
  auto [output, itsOutput] = makePipe();
  auto [errors, itsErrors] = makePipe();
  command.insert(command.begin(),
                 {ownFolder() + "/locklab-warden", std::to_string(ownProcessId())});
  warden_ = std::make_shared<ChildProcess>(ChildProcess::Plan{
      std::move(command), {itsInput.number(), itsOutput.number(), itsErrors.number()}});
  input_ = std::move(input);
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);
  output_.emplace(loop, std::move(output), longestPrintedLine, [this] { read(*output_); });
  errors_.emplace(loop, std::move(errors), longestPrintedLine, [this] { read(*errors_); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): Asio reports no error when a steady timer is set.
DriverProgram::~DriverProgram() {
  if (!isDismissed_ && !warden_->waitForExit(0s)) ::kill(warden_->id(), SIGTERM);
  const Time now = EventLoop::now();
  loop_.at(now + 1s,
           [burial = std::make_shared<Burial>(warden_, isDismissed_ ? now + graceToExit : now)] {});
}

// One short line is open at a time, so only a driver that answers unread lines can fill the pipe.
void DriverProgram::send(std::string_view line) {
  const std::string whole = std::string{line} + '\n';
  if (write(input_.number(), whole.data(), whole.size()) < 0 && errno == EAGAIN)
    listener_.onFlood();
}

void DriverProgram::pause(bool paused) {
  if (id_ > 1 && !warden_->waitForExit(0s)) ::kill(-id_, paused ? SIGSTOP : SIGCONT);
}

void DriverProgram::dismiss() {
  isDismissed_ = true;
  input_ = {};
  pause(false);
}

void DriverProgram::take(std::string_view line, bool isOutput) {
  if (isOutput && id_ == 0) {
    id_ = static_cast<std::int32_t>(parseInteger(line).value_or(-1));
    return;
  }
  if (!isOutput || !isAnAnswer(line)) {
    if (const Time now = EventLoop::now(); now - countedFrom_ > 1s) {
      countedFrom_ = now;
      lines_ = bytes_ = 0;
    }
    bytes_ += line.size();
    if (++lines_ > mostLinesASecond || bytes_ > mostBytesASecond) listener_.onFlood();
  }
  listener_.onLine(line, isOutput);
}

void DriverProgram::read(Stream& stream) {
  for (std::string_view rest; !(rest = stream.received()).empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    if (end == rest.size() && end <= longestPrintedLine && !stream.hasEnded()) break;
    take(rest.substr(0, end), &stream == &*output_);
    stream.consume(std::min(end + 1, rest.size()));
  }
  // The warden keeps both pipes open for as long as it lives.
  if (!output_->hasEnded() || !errors_->hasEnded() || std::exchange(hasEnded_, true)) return;
  warden_->waitForExit(longestDeath);
  timers_.after(0s,
                [onExit = listener_.onExit, how = warden_->kill().description] { onExit(how); });
}

}  // namespace locklab
