#include "backends/system/interrupts.h"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace locklab {
namespace {

std::atomic<int> caught = 0;
std::atomic<int> wakeUp = -1;

void onInterrupt(int signal) {
  caught = signal;
  eventfd_write(wakeUp, 1);
}

}  // namespace

void catchInterrupts() {
  wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action{};
  action.sa_handler = onInterrupt;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  ignoreBrokenPipes();
  // Past a limit on file size, a write then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

void ignoreBrokenPipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

bool wasInterrupted() {
  return caught != 0;
}

int interruptDescriptor() {
  return wakeUp;
}

void dieIfInterrupted() {
  if (!wasInterrupted()) return;
  std::fflush(nullptr);
  std::signal(caught, SIG_DFL);
  std::raise(caught);
}

}  // namespace locklab
