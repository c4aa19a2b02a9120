#include "backends/system/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "backends/system/descriptor.h"

namespace locklab {
namespace {

struct Launch {
  ChildProcess::Plan& plan;
  pid_t parent;
  std::vector<char*> arguments{};
  /// The child shares the parent's memory until it executes, and reports a failure here.
  volatile int error = 0;
};

// Runs between vfork and exec, so it makes only system calls.
[[noreturn]] void becomeChild(Launch& launch) {
  ChildProcess::Plan& plan = launch.plan;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != launch.parent) _exit(1);

  // First move them all clear of the numbers that they will take.
  const int end = ChildProcess::firstInherited + static_cast<int>(plan.inherited.size());
  for (int& descriptor : plan.inherited) descriptor = fcntl(descriptor, F_DUPFD, end);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  if (!plan.logPath.empty()) {
    dup2(open(plan.logPath.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
  }
  int next = ChildProcess::firstInherited;
  for (const int descriptor : plan.inherited) dup2(descriptor, next++);
  // The clients' sockets lack FD_CLOEXEC, and a copy would keep a killed worker connected.
  closefrom(end);

  if (plan.folder.empty() || chdir(plan.folder.c_str()) == 0) {
    execv(launch.arguments[0], launch.arguments.data());
  }
  launch.error = errno;
  _exit(1);
}

// posix_spawn cannot set the parent-death signal, and fork would copy the page tables of a
// history that may be gigabytes long.
pid_t start(Launch& launch) {
  // NOLINTBEGIN(*.vfork, *.Vfork, bugprone-unsafe-functions)
  const pid_t id = vfork();
  if (id == 0) becomeChild(launch);
  // NOLINTEND(*.vfork, *.Vfork, bugprone-unsafe-functions)
  return id;
}

}  // namespace

ChildProcess::ChildProcess(Plan plan) {
  Launch launch{plan, getpid()};
  for (std::string& word : plan.command) launch.arguments.push_back(word.data());
  launch.arguments.push_back(nullptr);

  id_ = start(launch);
  if (id_ > 0 && launch.error == 0) return;
  if (id_ > 0) {
    reap(0);
    errno = launch.error;
  }
  failSystemCall("start " + plan.command.front());
}

void ChildProcess::suspend() const {
  if (!exit_) ::kill(id_, SIGSTOP);
}

void ChildProcess::resume() const {
  if (!exit_) ::kill(id_, SIGCONT);
}

const ChildProcess::Exit& ChildProcess::kill() {
  if (!exit_) ::kill(id_, SIGKILL);
  while (!exit_) reap(0);
  return *exit_;
}

const std::optional<ChildProcess::Exit>& ChildProcess::waitForExit(Duration longest) {
  const auto deadline = std::chrono::steady_clock::now() + longest;
  for (reap(WNOHANG); !exit_ && std::chrono::steady_clock::now() < deadline; reap(WNOHANG)) {
    std::this_thread::sleep_for(200us);
  }
  return exit_;
}

void ChildProcess::reap(int options) {
  int status = 0;
  const pid_t reaped = exit_ ? 0 : waitpid(id_, &status, options);
  if (reaped == 0 || (reaped < 0 && errno == EINTR)) return;
  if (WIFSIGNALED(status)) {
    const int cause = WTERMSIG(status);
    exit_ = {cause == SIGKILL || cause == SIGTERM || cause == SIGINT || cause == SIGHUP,
             strsignal(cause)};
  } else {
    exit_ = {false, "exit status " + std::to_string(WEXITSTATUS(status))};
  }
}

int ownProcessId() {
  return getpid();
}

unsigned ownUserId() {
  return geteuid();
}

std::string ownFolder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace locklab
