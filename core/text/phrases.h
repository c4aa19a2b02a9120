#pragma once

#include "core/text/message.h"

/// What core can say of events, runs and comparisons.
namespace locklab::phrase {

// clang-format off

// Headlines
inline constexpr Phrase oversold{QT_TRANSLATE_NOOP("core", "Sold %1, had %2: oversold by %3")};
inline constexpr Phrase salesUncounted{QT_TRANSLATE_NOOP("core", "Sold %1, but the stock fell by only %2")};
inline constexpr Phrase updateLost{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, and an update was lost")};
inline constexpr Phrase stuckHeadline{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, then stuck")};
inline constexpr Phrase twoHoldersHeadline{QT_TRANSLATE_NOOP("core", "Two workers held the lock at once")};
inline constexpr Phrase stockUnknown{QT_TRANSLATE_NOOP("core", "Sold %1 of %2; the count is in doubt")};
inline constexpr Phrase servedThenStuck{QT_TRANSLATE_NOOP("core", "Served %1, then stuck")};
inline constexpr Phrase servedCount{QT_TRANSLATE_NOOP("core", "Served %1")};
inline constexpr Phrase overCapacityHeadline{QT_TRANSLATE_NOOP("core", "More holders than permits")};
inline constexpr Phrase changedHeadline{QT_TRANSLATE_NOOP("core", "The stock changed under a reader")};
inline constexpr Phrase soldSoFar{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, none lost so far")};
inline constexpr Phrase soldInAll{QT_TRANSLATE_NOOP("core", "Sold %1 of %2, none lost")};

// What the lock is doing
inline constexpr Phrase holdsAndWait{QT_TRANSLATE_NOOP("core", "Worker %1 holds the lock. Waiting: %2.")};
inline constexpr Phrase pausedAndWait{QT_TRANSLATE_NOOP("core", "Worker %1 is paused, and the server still names it as owner. Waiting: %2.")};
inline constexpr Phrase deadLeaseRuns{QT_TRANSLATE_NOOP("core", "Worker %1 died, but the server keeps its lock for about %2 more.")};
inline constexpr Phrase deadNoLease{QT_TRANSLATE_NOOP("core", "Worker %1 died, and its lock has no expiry.")};
inline constexpr Phrase nobodyHolds{QT_TRANSLATE_NOOP("core", "Nobody holds the lock. Waiting: %1.")};
inline constexpr Phrase permitsAndWait{QT_TRANSLATE_NOOP("core", "Free permits: %1 of %2. Waiting: %3.")};
inline constexpr Phrase readersAndWait{QT_TRANSLATE_NOOP("core", "Readers that hold the lock: %1. Waiting: %2.")};
inline constexpr Phrase locksAndWait{QT_TRANSLATE_NOOP("core", "Locks held: %1 of %2. Waiting: %3.")};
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
inline constexpr Phrase auditWentOn{QT_TRANSLATE_NOOP("core", "Served %1 of %2. The longest stall was %3.")};
inline constexpr Phrase auditNeverEnded{QT_TRANSLATE_NOOP("core", "Served %1 of %2, and had not finished at the time limit.")};
inline constexpr Phrase auditStockSurvived{QT_TRANSLATE_NOOP("core", "Two workers held the lock, and the stock survived.")};
inline constexpr Phrase auditStockBroke{QT_TRANSLATE_NOOP("core", "Two workers held the lock, and the stock did not survive.")};
inline constexpr Phrase markExpected{QT_TRANSLATE_NOOP("core", "Expected %1, and found %2.")};
inline constexpr Phrase markNeverEnded{QT_TRANSLATE_NOOP("core", "The run had not finished at its time limit.")};
inline constexpr Phrase markRefused{QT_TRANSLATE_NOOP("core", "The lock refused a worker while it was free.")};
inline constexpr Phrase recipeOverfilled{QT_TRANSLATE_NOOP("core", "%1 had more holders than permits in %2 of %3 runs.")};
inline constexpr Phrase recipeChangedUnderReader{QT_TRANSLATE_NOOP("core", "%1 let the stock change under a reader in %2 of %3 runs.")};
inline constexpr Phrase recipeGaveUp{QT_TRANSLATE_NOOP("core", "With %1, requests gave up in %2 of %3 runs.")};
inline constexpr Phrase recipeDeadlocked{QT_TRANSLATE_NOOP("core", "%1 had a deadlock in %2 of %3 runs.")};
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
inline constexpr Phrase entryRemovedByFault{QT_TRANSLATE_NOOP("core", "%1 deleted by hand")};
inline constexpr Phrase entryGone{QT_TRANSLATE_NOOP("core", "%1 has gone")};
inline constexpr Phrase dataMade{QT_TRANSLATE_NOOP("core", "%1 is there")};
inline constexpr Phrase dataSet{QT_TRANSLATE_NOOP("core", "%1 is now %2")};
inline constexpr Phrase watchChildrenChanged{QT_TRANSLATE_NOOP("core", "watch fired: the children of %1 have changed")};
inline constexpr Phrase entryTakenOver{QT_TRANSLATE_NOOP("core", "%1 overwritten")};
inline constexpr Phrase watchCreated{QT_TRANSLATE_NOOP("core", "watch fired: %1 created")};
inline constexpr Phrase toldOfRelease{QT_TRANSLATE_NOOP("core", "told that %1 has released")};
inline constexpr Phrase granted{QT_TRANSLATE_NOOP("core", "holds the lock")};
inline constexpr Phrase grantedNamed{QT_TRANSLATE_NOOP("core", "holds %1")};
inline constexpr Phrase grantedToRead{QT_TRANSLATE_NOOP("core", "holds the lock, to read")};
inline constexpr Phrase grantedNamedToRead{QT_TRANSLATE_NOOP("core", "holds %1, to read")};
inline constexpr Phrase requestBeganFor{QT_TRANSLATE_NOOP("core", "begins request %1, and asks for %2")};
inline constexpr Phrase takeBegan{QT_TRANSLATE_NOOP("core", "asks for %2, as %1")};
inline constexpr Phrase takesAgain{QT_TRANSLATE_NOOP("core", "asks for the lock again, as %1")};
inline constexpr Phrase lockLost{QT_TRANSLATE_NOOP("core", "is told that its lock has gone, and stops")};
inline constexpr Phrase printed{QT_TRANSLATE_NOOP("core", "prints: %1")};
inline constexpr Phrase waitsInLibrary{QT_TRANSLATE_NOOP("core", "waits inside its library")};
inline constexpr Phrase driverFailed{QT_TRANSLATE_NOOP("core", "its library throws: %1")};
inline constexpr Phrase driverExited{QT_TRANSLATE_NOOP("core", "its driver ends: %1")};
inline constexpr Phrase stood{QT_TRANSLATE_NOOP("core", "waits for its move")};
inline constexpr Phrase moveMissed{QT_TRANSLATE_NOOP("core", "Move %1 could not be made, so from there the workers ran free.")};
inline constexpr Phrase boundsWithNoFault{QT_TRANSLATE_NOOP("core", "The bounds: %1 workers with one request each, and no fault.")};
inline constexpr Phrase boundsWithFaults{QT_TRANSLATE_NOOP("core", "The bounds: %1 workers with one request each, and at most %2 of the faults %3.")};
inline constexpr Phrase boundsOfTime{QT_TRANSLATE_NOOP("core", "The scenario's own times and faults are left out. Time passes only when nothing else can move, and until then a waiter polls at most %1 times after a change, and the waiters twice more in vain.")};
inline constexpr Phrase boundsOfAScript{QT_TRANSLATE_NOOP("core", "Random numbers and the order of a listing come from the seed.")};
inline constexpr Phrase noneInAnyOrder{QT_TRANSLATE_NOOP("core", "Every order was tried, in %1 states, and none shows a flaw.")};
inline constexpr Phrase foundInAnOrder{QT_TRANSLATE_NOOP("core", "Found by trying every order, within %1 states.")};
inline constexpr Phrase ordersOutOfMemory{QT_TRANSLATE_NOOP("core", "Incomplete: the search of all orders reached its memory cap after %1 states.")};
inline constexpr Phrase ordersTooLong{QT_TRANSLATE_NOOP("core", "Incomplete: in some orders a worker never came to rest, and the search left them after %1 states.")};
inline constexpr Phrase ordersUndecided{QT_TRANSLATE_NOOP("core", "Incomplete: of some of the %1 states, the search cannot tell whether they show a flaw.")};
inline constexpr Phrase foundAStall{QT_TRANSLATE_NOOP("core", "A worker waited %1 for a lock that nobody held, though nobody had died.")};
inline constexpr Phrase foundBySampling{QT_TRANSLATE_NOOP("core", "Found by sampling, within %1 timed runs.")};
inline constexpr Phrase noneBySampling{QT_TRANSLATE_NOOP("core", "Sampling %1 timed runs found nothing, which is no proof.")};
inline constexpr Phrase markSampled{QT_TRANSLATE_NOOP("core", "Only a sample of orders was tried, which is no proof.")};
inline constexpr Phrase markFoundBySample{QT_TRANSLATE_NOOP("core", "Found in a sample of orders.")};
inline constexpr Phrase markTriedAllOrders{QT_TRANSLATE_NOOP("core", "Every order of the first few workers was tried, with at most one fault.")};
inline constexpr Phrase markFoundInAnOrder{QT_TRANSLATE_NOOP("core", "Found by trying every order.")};
inline constexpr Phrase gotMessage{QT_TRANSLATE_NOOP("core", "message on %1: %2")};
inline constexpr Phrase gaveUp{QT_TRANSLATE_NOOP("core", "gives up")};
inline constexpr Phrase gaveUpOn{QT_TRANSLATE_NOOP("core", "gives up on %1")};
inline constexpr Phrase served{QT_TRANSLATE_NOOP("core", "has done its work")};
inline constexpr Phrase abandoned{QT_TRANSLATE_NOOP("core", "abandons its request, with no release")};
inline constexpr Phrase releaseBeganOf{QT_TRANSLATE_NOOP("core", "starts to release %1")};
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
