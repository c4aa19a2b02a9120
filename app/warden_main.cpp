// locklab-warden PARENT COMMAND…
//
// Runs a driver in a process group of its own, on the three descriptors that the lab hands down,
// and first writes its id to its output. Once the driver exits, the lab dies or SIGTERM comes, it
// kills all that the driver has started. A parent-death signal by itself would reach only the first
// process.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "backends/system/child_process.h"

namespace {

[[noreturn]] void becomeDriver(char** command) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(locklab::ChildProcess::firstInherited + standard, standard);
  closefrom(locklab::ChildProcess::firstInherited);
  dprintf(STDOUT_FILENO, "%d\n", getpid());
  sigset_t none{};
  sigprocmask(SIG_SETMASK, &none, nullptr);
  signal(SIGPIPE, SIG_DFL);
  execv(command[0], command);
  perror(command[0]);
  _exit(127);
}

// It is left unreaped, so that its group's id cannot pass to a stranger.
bool hasExited(pid_t driver) {
  siginfo_t exit{};
  waitid(P_PID, driver, &exit, WEXITED | WNOHANG | WNOWAIT);
  return exit.si_pid != 0;
}

// Those that have left the group become this process's children as their parents die.
void killOrphans() {
  do {
    std::ifstream children{"/proc/self/task/" + std::to_string(getpid()) + "/children"};
    for (pid_t child = 0; children >> child;) kill(child, SIGKILL);
  } while (wait(nullptr) > 0);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("locklab-warden is started by locklab. Run locklab instead.\n", stderr);
    return 2;
  }
  sigset_t awaited{};
  for (const int number : {SIGTERM, SIGCHLD}) sigaddset(&awaited, number);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (std::to_string(getppid()) != argv[1]) return 1;
  const pid_t driver = fork();
  if (driver < 0) return 1;
  if (driver == 0) becomeDriver(argv + 2);
  setpgid(driver, driver);
  close(locklab::ChildProcess::firstInherited);

  while (sigwaitinfo(&awaited, nullptr) != SIGTERM && !hasExited(driver)) continue;
  kill(-driver, SIGKILL);
  kill(driver, SIGKILL);
  int status = 0;
  waitpid(driver, &status, 0);
  killOrphans();
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  // It ends as the driver did, but leaves no core.
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  signal(WTERMSIG(status), SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &awaited, nullptr);
  return raise(WTERMSIG(status));
}
