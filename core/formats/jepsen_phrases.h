#pragma once

#include "core/text/phrases.h"

/// What core can say about a Jepsen history.
namespace locklab::phrase {

// clang-format off

inline constexpr Phrase jepsenLinearizable{QT_TRANSLATE_NOOP("core", "The history is linearizable")};
inline constexpr Phrase jepsenNotLinearizable{QT_TRANSLATE_NOOP("core", "The history is not linearizable")};
inline constexpr Phrase jepsenAcquiredHeldLock{QT_TRANSLATE_NOOP("core", "Process %1 acquired the lock at index %2, but process %3 had acquired it too, and no release can have come between.")};
inline constexpr Phrase jepsenAcquiredOwnLock{QT_TRANSLATE_NOOP("core", "Process %1 acquired the lock again at index %2, with no release between. The lock may be re-entrant, but the model that judges it is not.")};
inline constexpr Phrase jepsenReleasedFreeLock{QT_TRANSLATE_NOOP("core", "Process %1 released the lock at index %2, but nobody can have held it.")};

// clang-format on

}  // namespace locklab::phrase
