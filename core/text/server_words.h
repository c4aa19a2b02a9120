#pragma once

#include "core/history/event.h"

/// Calls and answers as the servers' own command lines would show them, less the run's prefix.
namespace locklab {

std::string callText(const Event& call);
std::string answerText(const Event& answered);
/// "redis-3: " for an event on one of Redlock's nodes.
std::string nodePrefix(const Event& event);

}  // namespace locklab
