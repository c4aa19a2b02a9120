#pragma once

#include "core/history/event.h"
#include "core/text/message.h"

namespace locklab {

/// One line of the event log. Calls are in the server's own words.
Message describe(const Event& event, const Texts& texts);

/// Whose row the event is in: an entry's owner, else the worker that acted or was hit.
WorkerId subjectOf(const Event& event);

Message describeEnding(Ending ending, Time at);

}  // namespace locklab
