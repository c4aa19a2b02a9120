#include "app/terminal.h"

#include <unistd.h>

#include <cstdio>

#include "backends/system/interrupts.h"

namespace locklab {

ProgressLine::~ProgressLine() {
  if (shown_ >= 0) std::fputs("\r\033[K", stderr);
}

void ProgressLine::show(double share) {
  if (wasInterrupted()) throw Interrupted{};
  const auto percent = static_cast<int>(100 * share);
  if (percent == shown_ || isatty(STDERR_FILENO) == 0) return;
  shown_ = percent;
  std::fprintf(stderr, "\r%s %d%%", doing_.c_str(), percent);
}

bool Terminal::wantsStop() {
  return wasInterrupted();
}

}  // namespace locklab
