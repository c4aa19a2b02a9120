#pragma once

namespace locklab {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop, so that the app can clear up.
/// Also ignores SIGPIPE, which hiredis would raise on a closed connection.
void catchInterrupts();
void ignoreBrokenPipes();

bool wasInterrupted();
/// Becomes readable on an interrupt, for an event loop to wait on.
int interruptDescriptor();

/// After an interrupt, ends the process by that signal, as shells expect. Otherwise returns.
void dieIfInterrupted();

}  // namespace locklab
