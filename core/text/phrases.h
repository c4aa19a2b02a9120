#pragma once

#include "core/text/message.h"

// The mark that lupdate looks for, spelt as Qt spells it, since core does not use Qt.
#ifndef QT_TRANSLATE_NOOP
#define QT_TRANSLATE_NOOP(scope, x) x
#endif

/// Every sentence that core can say.
namespace locklab::phrase {

// clang-format off

// Recipes
inline constexpr Phrase noneTitle{QT_TRANSLATE_NOOP("core", "No lock")};
inline constexpr Phrase noneSummary{QT_TRANSLATE_NOOP("core", "Reads the stock, then writes it. Buyers who overlap read the same number, so sales go uncounted.")};
inline constexpr Phrase redisTokenTitle{QT_TRANSLATE_NOOP("core", "Redis, request id")};
inline constexpr Phrase redisTokenSummary{QT_TRANSLATE_NOOP("core", "Polls SET NX PX with a request id, and a script deletes only its own key. The TTL frees a dead holder's lock, and a slow holder's too.")};
inline constexpr Phrase zkUnorderedTitle{QT_TRANSLATE_NOOP("core", "ZooKeeper, unordered")};
inline constexpr Phrase zkUnorderedSummary{QT_TRANSLATE_NOOP("core", "All try to create one ephemeral znode, and the losers watch it. Each release wakes them all, and the nearest wins.")};
inline constexpr Phrase zkOrderedTitle{QT_TRANSLATE_NOOP("core", "ZooKeeper, ordered")};
inline constexpr Phrase zkOrderedSummary{QT_TRANSLATE_NOOP("core", "Each creates a sequential znode and watches the one before it. Grants follow arrival, and a release wakes one worker.")};
inline constexpr Phrase localMutexTitle{QT_TRANSLATE_NOOP("core", "Mutex in the process")};
inline constexpr Phrase localMutexSummary{QT_TRANSLATE_NOOP("core", "One mutex a process, like synchronized. Right in one process; two processes have two mutexes, and oversell.")};
inline constexpr Phrase redisSetnxArticleTitle{QT_TRANSLATE_NOOP("core", "Redis, SETNX tutorial")};
inline constexpr Phrase redisSetnxArticleSummary{QT_TRANSLATE_NOOP("core", "Tries SETNX once, with no TTL, and turns losers away. DEL runs in finally, for losers too, so a loser deletes the holder's lock.")};
inline constexpr Phrase redisSetnxTitle{QT_TRANSLATE_NOOP("core", "Redis, SETNX once")};
inline constexpr Phrase redisSetnxSummary{QT_TRANSLATE_NOOP("core", "Tries SETNX once, and only the holder deletes. Safe, but it turns most buyers away, and after a crash all of them.")};
inline constexpr Phrase redisSpinTitle{QT_TRANSLATE_NOOP("core", "Redis, spin and EXPIRE")};
inline constexpr Phrase redisSpinSummary{QT_TRANSLATE_NOOP("core", "Loops on SETNX, then sets the TTL in a second call. A crash between the two blocks everyone, and a slow holder's DEL removes its successor's lock.")};
inline constexpr Phrase redisGetsetTitle{QT_TRANSLATE_NOOP("core", "Redis, GETSET")};
inline constexpr Phrase redisGetsetSummary{QT_TRANSLATE_NOOP("core", "The value is a deadline on the worker's own clock, and a late lock is taken over with GETSET. A fast clock steals a fresh lock.")};
inline constexpr Phrase redisWatchdogTitle{QT_TRANSLATE_NOOP("core", "Redis, watchdog")};
inline constexpr Phrase redisWatchdogSummary{QT_TRANSLATE_NOOP("core", "As Redisson: a hash renewed every third of its TTL, with waiters asleep on a channel. It survives long work, but not a pause.")};
inline constexpr Phrase redisQueueTitle{QT_TRANSLATE_NOOP("core", "Redis, queue")};
inline constexpr Phrase redisQueueSummary{QT_TRANSLATE_NOOP("core", "First come, first served: the release script hands the lock to the next waiter, which sleeps in BLPOP. A dead holder or waiter costs one TTL.")};
inline constexpr Phrase redlockTitle{QT_TRANSLATE_NOOP("core", "Redlock")};
inline constexpr Phrase redlockSummary{QT_TRANSLATE_NOOP("core", "Asks five nodes at once, and holds the lock with three. It survives two lost nodes, but not one that restarts and forgets.")};
inline constexpr Phrase redisAtomicTitle{QT_TRANSLATE_NOOP("core", "Redis, atomic script")};
inline constexpr Phrase redisAtomicSummary{QT_TRANSLATE_NOOP("core", "One script checks the stock and decrements it. No lock was needed.")};
inline constexpr Phrase zkArticleTitle{QT_TRANSLATE_NOOP("core", "ZooKeeper, tutorial")};
inline constexpr Phrase zkArticleSummary{QT_TRANSLATE_NOOP("core", "One ephemeral znode, with a tutorial's defects: a latch shared by the process, no second look after the watch, any failure taken for held, and a blind delete. Unlike there, each worker has its own session and the parent exists.")};
inline constexpr Phrase zkOrderedNaiveTitle{QT_TRANSLATE_NOOP("core", "ZooKeeper, naive queue")};
inline constexpr Phrase zkOrderedNaiveSummary{QT_TRANSLATE_NOOP("core", "Sequential znodes, where a failed create is simply sent again. A lost reply leaves an orphan that its own worker waits behind.")};
inline constexpr Phrase zkHandoffTitle{QT_TRANSLATE_NOOP("core", "ZooKeeper, hand-off")};
inline constexpr Phrase zkHandoffSummary{QT_TRANSLATE_NOOP("core", "Ordered, but the holder marks its znode as it deletes it. The successor sees the mark and holds the lock at once, one round trip sooner.")};
inline constexpr Phrase mysqlTableTitle{QT_TRANSLATE_NOOP("core", "MySQL, lock table")};
inline constexpr Phrase mysqlTableSummary{QT_TRANSLATE_NOOP("core", "INSERTs a row to lock, and DELETEs its own to release. Anyone may remove a row past its expiry. With expiry off, a crash blocks everyone.")};
inline constexpr Phrase mysqlForUpdateTitle{QT_TRANSLATE_NOOP("core", "MySQL, FOR UPDATE")};
inline constexpr Phrase mysqlForUpdateSummary{QT_TRANSLATE_NOOP("core", "Locks the stock's own row, and COMMIT both sells and releases. A crash frees the row at once; a pause never does.")};
inline constexpr Phrase mysqlOptimisticTitle{QT_TRANSLATE_NOOP("core", "MySQL, optimistic")};
inline constexpr Phrase mysqlOptimisticSummary{QT_TRANSLATE_NOOP("core", "No lock: the UPDATE applies only if the version is the one that was read, or else it starts over. Retries grow with contention.")};
inline constexpr Phrase mysqlGetLockTitle{QT_TRANSLATE_NOOP("core", "MySQL, GET_LOCK")};
inline constexpr Phrase mysqlGetLockSummary{QT_TRANSLATE_NOOP("core", "Waits in GET_LOCK for a named lock. The lock dies with its connection, and the holder is not told.")};

// Headlines
inline constexpr Phrase oversold{QT_TRANSLATE_NOOP("core", "Sold %1, had %2: oversold by %3")};
inline constexpr Phrase salesUncounted{QT_TRANSLATE_NOOP("core", "Sold %1, but the stock fell by only %2")};
inline constexpr Phrase updateLost{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, and an update was lost")};
inline constexpr Phrase stuckHeadline{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, then stuck")};
inline constexpr Phrase twoHoldersHeadline{QT_TRANSLATE_NOOP("core", "Two workers held the lock at once")};
inline constexpr Phrase stockUnknown{QT_TRANSLATE_NOOP("core", "Sold %1 of %2; the count is in doubt")};
inline constexpr Phrase soldSoFar{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, none lost so far")};
inline constexpr Phrase soldInAll{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, none lost")};

// What the lock is doing
inline constexpr Phrase holdsAndWait{QT_TRANSLATE_NOOP("core", "Worker %1 holds the lock. Waiting: %2.")};
inline constexpr Phrase pausedAndWait{QT_TRANSLATE_NOOP("core", "Worker %1 is paused, and the server still names it as owner. Waiting: %2.")};
inline constexpr Phrase deadLeaseRuns{QT_TRANSLATE_NOOP("core", "Worker %1 died, but the server keeps its lock for about %2 more.")};
inline constexpr Phrase deadNoLease{QT_TRANSLATE_NOOP("core", "Worker %1 died, and its lock has no expiry.")};
inline constexpr Phrase nobodyHolds{QT_TRANSLATE_NOOP("core", "Nobody holds the lock. Waiting: %1.")};
inline constexpr Phrase noLock{QT_TRANSLATE_NOOP("core", "There is no lock.")};
inline constexpr Phrase endedFinished{QT_TRANSLATE_NOOP("core", "The run ended at %1.")};
inline constexpr Phrase endedStuck{QT_TRANSLATE_NOOP("core", "The run ended stuck at %1.")};
inline constexpr Phrase endedTimeLimit{QT_TRANSLATE_NOOP("core", "The time limit ended the run at %1.")};
inline constexpr Phrase endedStopped{QT_TRANSLATE_NOOP("core", "The run was stopped at %1.")};
inline constexpr Phrase endedFailed{QT_TRANSLATE_NOOP("core", "A failure ended the run at %1.")};
inline constexpr Phrase endedCutShort{QT_TRANSLATE_NOOP("core", "The recording was cut short at %1.")};

// Comparisons
inline constexpr Phrase overtakenName{QT_TRANSLATE_NOOP("core", "Grants that overtook")};
inline constexpr Phrase wakeUpsName{QT_TRANSLATE_NOOP("core", "Wake-ups a release")};
inline constexpr Phrase fewestGrantsName{QT_TRANSLATE_NOOP("core", "Fewest grants of a worker")};
inline constexpr Phrase longestWaitName{QT_TRANSLATE_NOOP("core", "Longest wait")};
inline constexpr Phrase medianWaitName{QT_TRANSLATE_NOOP("core", "Median wait")};
inline constexpr Phrase commandsName{QT_TRANSLATE_NOOP("core", "Commands a request")};
inline constexpr Phrase speedName{QT_TRANSLATE_NOOP("core", "Requests a second")};
inline constexpr Phrase overtakenDiffers{QT_TRANSLATE_NOOP("core", "With %1, %2 of grants overtook an earlier request; with %3, %4.")};
inline constexpr Phrase wakeUpsDiffer{QT_TRANSLATE_NOOP("core", "A release woke %2 workers with %1, and %4 with %3.")};
inline constexpr Phrase fewestGrantsDiffer{QT_TRANSLATE_NOOP("core", "The fewest grants to any worker were %4 with %3, and %2 with %1.")};
inline constexpr Phrase longestWaitDiffers{QT_TRANSLATE_NOOP("core", "The longest wait was %2 with %1, and %4 with %3.")};
inline constexpr Phrase medianWaitDiffers{QT_TRANSLATE_NOOP("core", "The median wait was %2 with %1, and %4 with %3.")};
inline constexpr Phrase commandsDiffer{QT_TRANSLATE_NOOP("core", "A request cost %2 commands with %1, and %4 with %3.")};
inline constexpr Phrase speedDiffers{QT_TRANSLATE_NOOP("core", "%1 served %2 requests a second, and %3 served %4.")};
inline constexpr Phrase recipeBrokeStock{QT_TRANSLATE_NOOP("core", "%1 lost updates in %2 of %3 runs.")};
inline constexpr Phrase recipeBrokeExclusion{QT_TRANSLATE_NOOP("core", "%1 had two holders in %2 of %3 runs.")};
inline constexpr Phrase recipeGotStuck{QT_TRANSLATE_NOOP("core", "%1 got stuck in %2 of %3 runs.")};
inline constexpr Phrase recipeMissedFault{QT_TRANSLATE_NOOP("core", "A fault missed %1 in %2 of %3 runs.")};
inline constexpr Phrase nothingDiffers{QT_TRANSLATE_NOOP("core", "No figure differs by more than its spread, or by enough to matter.")};
inline constexpr Phrase spreadUnknown{QT_TRANSLATE_NOOP("core", "Each ran once, so the spread is not known.")};
inline constexpr Phrase atSweepPoint{QT_TRANSLATE_NOOP("core", "That is at %1 = %2.")};
inline constexpr Phrase sweepWakeUpsMove{QT_TRANSLATE_NOOP("core", "From %2 = %3 to %4, wake-ups a release went from %5 to %6 with %1.")};
inline constexpr Phrase sweepFlat{QT_TRANSLATE_NOOP("core", "With %1 they showed no clear change, from %5 to %6.")};
inline constexpr Phrase sweepCommandsMove{QT_TRANSLATE_NOOP("core", "From %2 = %3 to %4, commands a request went from %5 to %6 with %1.")};

// The event log
inline constexpr Phrase verbatim{"%1"};
inline constexpr Phrase callSent{QT_TRANSLATE_NOOP("core", "sent %1")};
inline constexpr Phrase callLost{QT_TRANSLATE_NOOP("core", "%1 → connection lost, in doubt")};
inline constexpr Phrase callUnanswered{QT_TRANSLATE_NOOP("core", "%1 → no answer, in doubt")};
inline constexpr Phrase callTimedOut{QT_TRANSLATE_NOOP("core", "%1 → timed out, in doubt")};
inline constexpr Phrase callRolledBack{QT_TRANSLATE_NOOP("core", "%1 → rolled back, after a deadlock or a long wait")};
inline constexpr Phrase callBusy{QT_TRANSLATE_NOOP("core", "%1 → not applied: the server is busy")};
inline constexpr Phrase callFenced{QT_TRANSLATE_NOOP("core", "%1 → refused: its fencing token is stale")};
inline constexpr Phrase joined{QT_TRANSLATE_NOOP("core", "connected, in process %1")};
inline constexpr Phrase requestBegan{QT_TRANSLATE_NOOP("core", "begins request %1")};
inline constexpr Phrase sleepsUntilRetry{QT_TRANSLATE_NOOP("core", "tries again in %1")};
inline constexpr Phrase sleepsUntilNotified{QT_TRANSLATE_NOOP("core", "waits for %1 to go")};
inline constexpr Phrase sleepsUntilDue{QT_TRANSLATE_NOOP("core", "waits for its turn, at most %1")};
inline constexpr Phrase sleepsUntilAnswered{QT_TRANSLATE_NOOP("core", "waits for its turn")};
inline constexpr Phrase grantedWithToken{QT_TRANSLATE_NOOP("core", "holds the lock, with token %1")};
inline constexpr Phrase startedOver{QT_TRANSLATE_NOOP("core", "starts over")};
inline constexpr Phrase cutOff{QT_TRANSLATE_NOOP("core", "cut off from %1")};
inline constexpr Phrase cutOffFromAll{QT_TRANSLATE_NOOP("core", "cut off from all servers")};
inline constexpr Phrase healed{QT_TRANSLATE_NOOP("core", "reaches all servers again")};
inline constexpr Phrase delayed{QT_TRANSLATE_NOOP("core", "latency is now %1")};
inline constexpr Phrase clockAhead{QT_TRANSLATE_NOOP("core", "its clock is now %1 ahead")};
inline constexpr Phrase clockBehind{QT_TRANSLATE_NOOP("core", "its clock is now %1 behind")};
inline constexpr Phrase disconnected{QT_TRANSLATE_NOOP("core", "connection dropped")};
inline constexpr Phrase entryForgotten{QT_TRANSLATE_NOOP("core", "%1 lost by its server")};
inline constexpr Phrase entryDropped{QT_TRANSLATE_NOOP("core", "%1 went with its connection")};
inline constexpr Phrase entryTakenOver{QT_TRANSLATE_NOOP("core", "%1 overwritten")};
inline constexpr Phrase watchCreated{QT_TRANSLATE_NOOP("core", "watch fired: %1 created")};
inline constexpr Phrase toldOfRelease{QT_TRANSLATE_NOOP("core", "told that %1 has released")};
inline constexpr Phrase granted{QT_TRANSLATE_NOOP("core", "holds the lock")};
inline constexpr Phrase workBegan{QT_TRANSLATE_NOOP("core", "works for %1")};
inline constexpr Phrase releaseBegan{QT_TRANSLATE_NOOP("core", "starts to release")};
inline constexpr Phrase requestEnded{QT_TRANSLATE_NOOP("core", "ends its request")};
inline constexpr Phrase finished{QT_TRANSLATE_NOOP("core", "is done")};
inline constexpr Phrase stepReached{QT_TRANSLATE_NOOP("core", "reaches the step of fault %1")};
inline constexpr Phrase paused{QT_TRANSLATE_NOOP("core", "paused")};
inline constexpr Phrase pausedBySignal{QT_TRANSLATE_NOOP("core", "paused (SIGSTOP)")};
inline constexpr Phrase resumed{QT_TRANSLATE_NOOP("core", "resumed")};
inline constexpr Phrase diedCut{QT_TRANSLATE_NOOP("core", "killed (sockets cut)")};
inline constexpr Phrase diedBySignal{QT_TRANSLATE_NOOP("core", "killed (SIGKILL)")};
inline constexpr Phrase diedFromOutside{QT_TRANSLATE_NOOP("core", "died: its process was killed from outside")};
inline constexpr Phrase sessionOpened{QT_TRANSLATE_NOOP("core", "session opened, timeout %1")};
inline constexpr Phrase heartbeat{QT_TRANSLATE_NOOP("core", "ping answered")};
inline constexpr Phrase sessionLost{QT_TRANSLATE_NOOP("core", "learns that its session has expired")};
inline constexpr Phrase subscriptionLost{QT_TRANSLATE_NOOP("core", "loses its subscription")};
inline constexpr Phrase probed{QT_TRANSLATE_NOOP("core", "no notification is on its way")};
inline constexpr Phrase entryCreated{QT_TRANSLATE_NOOP("core", "%1 created for %2")};
inline constexpr Phrase entryTtlSet{QT_TRANSLATE_NOOP("core", "%1 now expires in %2")};
inline constexpr Phrase entryTtlRemoved{QT_TRANSLATE_NOOP("core", "%1 no longer expires")};
inline constexpr Phrase entryReleased{QT_TRANSLATE_NOOP("core", "%1 deleted")};
inline constexpr Phrase entryExpired{QT_TRANSLATE_NOOP("core", "%1 expired")};
inline constexpr Phrase entryExpiredByFault{QT_TRANSLATE_NOOP("core", "%1 expired by a fault")};
inline constexpr Phrase entryRemovedOutside{QT_TRANSLATE_NOOP("core", "%1 removed from outside the lab")};
inline constexpr Phrase watchSet{QT_TRANSLATE_NOOP("core", "watches %1")};
inline constexpr Phrase watchFired{QT_TRANSLATE_NOOP("core", "watch fired: %1 deleted")};
inline constexpr Phrase watchChanged{QT_TRANSLATE_NOOP("core", "watch fired: %1 changed")};
inline constexpr Phrase stockWritten{QT_TRANSLATE_NOOP("core", "the stock is now %1")};
inline constexpr Phrase stockSeen{QT_TRANSLATE_NOOP("core", "the lab reads a stock of %1")};
inline constexpr Phrase surveyed{QT_TRANSLATE_NOOP("core", "the lab finds the lock unchanged")};
inline constexpr Phrase faultFired{QT_TRANSLATE_NOOP("core", "fault: %1")};
inline constexpr Phrase faultFiredFor{QT_TRANSLATE_NOOP("core", "fault: %1 for %2")};
inline constexpr Phrase faultMissed{QT_TRANSLATE_NOOP("core", "fault: %1 found nothing to hit")};

// clang-format on

}  // namespace locklab::phrase
