#pragma once

#include "core/text/phrases.h"

/// What core can say about why a run went as it did.
namespace locklab::phrase {

// clang-format off

// Parts of the sentences below
inline constexpr Phrase ttlRanOut{QT_TRANSLATE_NOOP("core", "its TTL ran out at %1")};
inline constexpr Phrase sessionExpired{QT_TRANSLATE_NOOP("core", "its session expired at %1")};
inline constexpr Phrase wasPaused{QT_TRANSLATE_NOOP("core", "was paused")};
inline constexpr Phrase wasCutOff{QT_TRANSLATE_NOOP("core", "was cut off")};
inline constexpr Phrase wasDelayed{QT_TRANSLATE_NOOP("core", "was slowed by a delay")};
inline constexpr Phrase lostACall{QT_TRANSLATE_NOOP("core", "was held up by a lost call")};
inline constexpr Phrase onLock{QT_TRANSLATE_NOOP("core", "Lock %1: %2")};
inline constexpr Phrase fateDied{QT_TRANSLATE_NOOP("core", "died")};
inline constexpr Phrase fatePaused{QT_TRANSLATE_NOOP("core", "is paused for good")};
inline constexpr Phrase fateAbandoned{QT_TRANSLATE_NOOP("core", "abandoned its request")};
inline constexpr Phrase fateCutOff{QT_TRANSLATE_NOOP("core", "is cut off for good")};

// Two holders. %1 lost the lock at %3, and %2 got in.
inline constexpr Phrase twoHoldersUnknown{QT_TRANSLATE_NOOP("core", "Workers %1 and %2 both held the lock at %3. The cause is unknown.")};
inline constexpr Phrase twoHoldersLetIn{QT_TRANSLATE_NOOP("core", "The script let worker %2 in at %3, while worker %1 held the lock. The lab cannot tell why.")};
inline constexpr Phrase twoHoldersLibraryLetIn{QT_TRANSLATE_NOOP("core", "The library let worker %2 in at %3, while worker %1 held the lock. The lab cannot tell why.")};
inline constexpr Phrase twoHoldersOverwritten{QT_TRANSLATE_NOOP("core", "Worker %4 overwrote worker %1's lock at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersLeaseCut{QT_TRANSLATE_NOOP("core", "Worker %4 had shortened worker %1's TTL, which ran out at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersProcesses{QT_TRANSLATE_NOOP("core", "Workers %1 and %2 are in different processes, and each held its own process's lock at %3.")};
inline constexpr Phrase twoHoldersExpired{QT_TRANSLATE_NOOP("core", "Worker %1 was not told when a fault ended its lease at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersOutside{QT_TRANSLATE_NOOP("core", "Worker %1's lock was removed from outside the lab at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersForgotten{QT_TRANSLATE_NOOP("core", "The server lost worker %1's lock in a restart or failover at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersDropped{QT_TRANSLATE_NOOP("core", "Worker %1's lock went with its connection at %3, and it was not told, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersForeign{QT_TRANSLATE_NOOP("core", "Worker %4 removed worker %1's lock at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersRemoved{QT_TRANSLATE_NOOP("core", "Worker %1 was not told when its lock was deleted by hand at %3, so worker %2 got in.")};
inline constexpr Phrase twoHoldersLoser{QT_TRANSLATE_NOOP("core", "Worker %4 failed to get the lock, then deleted worker %1's at %3, so worker %2 got in.")};
inline constexpr Phrase twoHoldersSlow{QT_TRANSLATE_NOOP("core", "Worker %4 had lost its own lease, then deleted worker %1's lock at %3, so worker %2 got in.")};
inline constexpr Phrase twoHoldersTakenOver{QT_TRANSLATE_NOOP("core", "Worker %4 took worker %1's lock for late at %3 and overwrote it, while worker %1 still held it.")};
inline constexpr Phrase twoHoldersClock{QT_TRANSLATE_NOOP("core", "Worker %4's clock was ahead, so at %3 it took worker %1's lock for late and overwrote it.")};
inline constexpr Phrase twoHoldersOwnClock{QT_TRANSLATE_NOOP("core", "Worker %1's clock was behind when it set its deadline, so at %3 worker %4 took its lock for late and overwrote it.")};
inline constexpr Phrase twoHoldersPausedTtl{QT_TRANSLATE_NOOP("core", "Worker %1 was paused past its TTL, which ran out at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersPausedSession{QT_TRANSLATE_NOOP("core", "Worker %1 was paused past its session, which expired at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersCutOff{QT_TRANSLATE_NOOP("core", "Worker %1 was cut off until its lease ran out at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersAtWork{QT_TRANSLATE_NOOP("core", "Worker %1 was still at work when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersFar{QT_TRANSLATE_NOOP("core", "Worker %1, with a latency of %5, was still at work when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersToldLate{QT_TRANSLATE_NOOP("core", "Worker %1 had not yet learnt of its grant when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersWaitedOn{QT_TRANSLATE_NOOP("core", "Worker %1 was waiting for %5 when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersWaitedAgain{QT_TRANSLATE_NOOP("core", "Worker %1 was waiting to take the lock again when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersCountLost{QT_TRANSLATE_NOOP("core", "The server lost its count of permits in a restart or failover at %3, so workers %1 and %2 both got in.")};
inline constexpr Phrase overCapacity{QT_TRANSLATE_NOOP("core", "%1 workers held %2 permits.")};
inline constexpr Phrase twoHoldersNeededLonger{QT_TRANSLATE_NOOP("core", "Worker %1 needed longer than its TTL, which ran out at %3, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersSlowRenewal{QT_TRANSLATE_NOOP("core", "Worker %1, with a latency of %5, could not renew its lock before %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersHeldUpBefore{QT_TRANSLATE_NOOP("core", "Worker %1 %5, and had not finished when %4, so worker %2 held the lock too.")};
inline constexpr Phrase twoHoldersHeldUpAfter{QT_TRANSLATE_NOOP("core", "Worker %1 had not finished when %4, and then %5, so worker %2 held the lock too.")};

// Lost updates
inline constexpr Phrase lostUpdate{QT_TRANSLATE_NOOP("core", "Workers %1 and %2 both read %3 and wrote %4.")};
inline constexpr Phrase lostUpdateNoLock{QT_TRANSLATE_NOOP("core", "Workers %1 and %2 both read %3 and wrote %4, since no lock kept them apart.")};
inline constexpr Phrase lostUpdateHeldUp{QT_TRANSLATE_NOOP("core", "Worker %1 %2 between its read and its write.")};
inline constexpr Phrase lostUpdateSameToken{QT_TRANSLATE_NOOP("core", "Fencing let both through, since the server had lost its counter in a restart or failover, and gave both the token %1.")};
inline constexpr Phrase lostUpdatePaused{QT_TRANSLATE_NOOP("core", "Worker %2 was paused after reading %3, and wrote %4 from it %5 later. Worker %1 had sold that item meanwhile.")};
inline constexpr Phrase tookOtherLocks{QT_TRANSLATE_NOOP("core", "Worker %1 took %3 and worker %2 took %4, so no lock kept them apart.")};
inline constexpr Phrase committedLate{QT_TRANSLATE_NOOP("core", "Worker %1 had released the lock before it committed, and worker %2 got in.")};
inline constexpr Phrase changedUnderReader{QT_TRANSLATE_NOOP("core", "Worker %1 read %3 and then %4, which worker %2 had written meanwhile.")};
inline constexpr Phrase nothingKeptApart{QT_TRANSLATE_NOOP("core", "No lock kept them apart.")};
inline constexpr Phrase lostUpdateInDoubt{QT_TRANSLATE_NOOP("core", "Worker %1's write of %2, which was in doubt, landed when the stock was already down to %3.")};

// Stuck. %1 is in the way of %2.
inline constexpr Phrase stuckDeadOwner{QT_TRANSLATE_NOOP("core", "Worker %1 died with the lock, which has no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckPausedOwner{QT_TRANSLATE_NOOP("core", "Worker %1 is paused for good with the lock, which has no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckCutOffOwner{QT_TRANSLATE_NOOP("core", "Worker %1 is cut off for good with the lock, which the server will keep, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckCutOffMutex{QT_TRANSLATE_NOOP("core", "Worker %1 is cut off from the stock for good while it holds the mutex, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckInQueue{QT_TRANSLATE_NOOP("core", "Worker %1 %4 in the queue, and its place %3 has no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckHandedOver{QT_TRANSLATE_NOOP("core", "Worker %1 %4 in the queue, and the lock has passed to it with no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckVanished{QT_TRANSLATE_NOOP("core", "Worker %1 died behind a partition. The server has not heard, and keeps the lock for it, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckRenewed{QT_TRANSLATE_NOOP("core", "Worker %1 is cut off from the stock for good, but goes on renewing its lock, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckAbandoned{QT_TRANSLATE_NOOP("core", "Worker %1 abandoned its request with no release, and nothing will end its hold, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckAbandonedSession{QT_TRANSLATE_NOOP("core", "Worker %1 abandoned its request with no release, and its session lives on, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckAbandonedRenewed{QT_TRANSLATE_NOOP("core", "Worker %1 abandoned its request with no release, but goes on renewing its lock, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckUncommitted{QT_TRANSLATE_NOOP("core", "Worker %1 %4 with its sale uncommitted, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckDeadlocked{QT_TRANSLATE_NOOP("core", "Nothing will break that, so worker %1 will wait for ever.")};
inline constexpr Phrase stuckPermitLost{QT_TRANSLATE_NOOP("core", "Worker %1 will never give its permit back, and the count does not say whose it is, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckPermitsLost{QT_TRANSLATE_NOOP("core", "Workers %1 will never give their permits back, and the count does not say whose they are, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckUnknown{QT_TRANSLATE_NOOP("core", "Worker %2 will wait for ever. The cause is unknown.")};
inline constexpr Phrase stuckRestarted{QT_TRANSLATE_NOOP("core", "It was restarted, and waits behind what its earlier life left.")};
inline constexpr Phrase stuckOrphan{QT_TRANSLATE_NOOP("core", "Worker %1 left %3 behind and will never remove it, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckBehindItself{QT_TRANSLATE_NOOP("core", "Worker %2 waits behind %3, an orphan that it made itself, and will wait for ever.")};
inline constexpr Phrase stuckBroughtBack{QT_TRANSLATE_NOOP("core", "A failover brought back worker %1's old lock, which has no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckNoMajority{QT_TRANSLATE_NOOP("core", "Worker %1 %4, and has left keys with no expiry. Too few nodes are left for a majority, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckOrphanKeys{QT_TRANSLATE_NOOP("core", "Worker %1 has left keys with no expiry. Too few nodes are left for a majority, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckSilentOwner{QT_TRANSLATE_NOOP("core", "The lock has passed to one of workers %1, who will never answer, so worker %2 will wait for ever. Which of them has it is unknown.")};
inline constexpr Phrase stuckStranger{QT_TRANSLATE_NOOP("core", "The lock was taken from outside the lab and has no expiry, so worker %2 will wait for ever.")};
inline constexpr Phrase stuckFreeLock{QT_TRANSLATE_NOOP("core", "The lock is free, but nothing will wake worker %2.")};
inline constexpr Phrase stuckWatchCycle{QT_TRANSLATE_NOOP("core", "Workers %1 wait for each other: each watches a znode of the next, so none will be woken.")};
inline constexpr Phrase stuckInLibrary{QT_TRANSLATE_NOOP("core", "Worker %2's driver has not answered “%3”, though no entry has come or gone for a whole lease. The cause is unknown.")};

// Other findings
inline constexpr Phrase foreignRelease{QT_TRANSLATE_NOOP("core", "Worker %1 removed worker %2's lock at %3.")};
inline constexpr Phrase deadlock{QT_TRANSLATE_NOOP("core", "Deadlock: %1.")};
inline constexpr Phrase deadlockWithItself{QT_TRANSLATE_NOOP("core", "Deadlock: worker %1 waits for %2, which it holds itself.")};
inline constexpr Phrase waitsForHold{QT_TRANSLATE_NOOP("core", "worker %1 waits for %2, which worker %3 holds")};
inline constexpr Phrase waitsBehindWriter{QT_TRANSLATE_NOOP("core", "worker %1 waits for %2 behind worker %3, a writer")};
inline constexpr Phrase andThen{QT_TRANSLATE_NOOP("core", "%1; %2")};
inline constexpr Phrase andMoreWaits{QT_TRANSLATE_NOOP("core", "%1; and so on through %2 more workers")};
inline constexpr Phrase theLock{QT_TRANSLATE_NOOP("core", "the lock")};
inline constexpr Phrase starved{QT_TRANSLATE_NOOP("core", "Worker %1 has waited %2, while %3 requests that came later were served first.")};

// Who still waited when the run was ended. %1 had waited for %2.
inline constexpr Phrase waitedPaused{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and was paused.")};
inline constexpr Phrase waitedCutOff{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and was cut off from the lock's server.")};
inline constexpr Phrase waitedTimedOut{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2. Its calls timed out after %3.")};
inline constexpr Phrase waitedTooFar{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2. Its calls timed out after %3, and its latency is %4 each way.")};
inline constexpr Phrase waitedGaveBack{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2. It won a majority, but gave it back, with too little of the TTL left.")};
inline constexpr Phrase waitedForHolder{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and worker %3 held the lock.")};
inline constexpr Phrase waitedForPaused{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and the lock was with worker %3, which was paused.")};
inline constexpr Phrase waitedForDead{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and the server still kept the lock for worker %3, which had died.")};
inline constexpr Phrase waitedForOwner{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and the server named worker %3 as the owner.")};
inline constexpr Phrase waitedForStranger{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and the lock was taken from outside the lab.")};
inline constexpr Phrase waitedForAnswer{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2. Nobody held the lock, and its call at the step %3 had no answer yet.")};
inline constexpr Phrase waitedWhileFree{QT_TRANSLATE_NOOP("core", "Worker %1 had waited %2, and nobody held the lock.")};

// Of drivers
inline constexpr Phrase libraryThrew{QT_TRANSLATE_NOOP("core", "Worker %1's library threw at %2: %3")};
inline constexpr Phrase driverEnded{QT_TRANSLATE_NOOP("core", "Worker %1's driver ended at %2: %3")};

// Faults that missed
inline constexpr Phrase faultTooLate{QT_TRANSLATE_NOOP("core", "Fault %1 (%2) never fired, since the run ended before %3.")};
inline constexpr Phrase faultStepNotReached{QT_TRANSLATE_NOOP("core", "Fault %1 (%2) never fired, since worker %3 did not reach its step.")};
inline constexpr Phrase faultHitNothing{QT_TRANSLATE_NOOP("core", "Fault %1 (%2) had nothing to hit at %3.")};

// clang-format on

}  // namespace locklab::phrase
