#pragma once

#include "backends/loop/session_slot.h"
#include "backends/system/shared_memory.h"
#include "backends/workers/event_ring.h"
#include "backends/workers/placement.h"
#include "backends/workers/process_locks.h"
#include "core/recipes/catalogue.h"
#include "core/runtime/step_gate.h"
#include "core/scenario/address.h"

namespace locklab {

/// All that the lab and its workers share for one run, whether they are in one process or many.
class SharedRun {
 public:
  SharedRun(const RunHeader& header, const Addresses& addresses);
  /// In a worker process, from the memory that it inherited.
  explicit SharedRun(Descriptor memory);

  const Descriptor& descriptor() const { return memory_.descriptor(); }
  const RunHeader& header() const { return header_; }
  const Addresses& addresses() const { return addresses_; }
  /// Where that server of the lock is now: after a failover, at its replica.
  const Address& lockAddress(Server server) const;
  const Placement& placement() const;

  /// Unlike the rest, this is each process's own.
  ProcessLocks& processLocks() const { return processLocks_; }

  std::span<EventRing> rings() const;
  std::span<WorkerMemory> workerMemories() const;
  std::span<SessionSlot> sessions() const;

  std::atomic<bool>& expiry() const;
  /// The lock has moved to the replica.
  std::atomic<bool>& failedOver() const;
  /// The lab has stopped reading the rings.
  std::atomic<bool>& halting() const;

  /// A worker thread cannot go on. The first reason is kept.
  void fail(std::string_view reason, bool isBadInput) const;
  /// Throws that reason, if there is one, as an InputError or a SystemError.
  void checkForFailure() const;

 private:
  struct Top;
  SharedRun(const RunHeader& header, Addresses addresses, const std::string& settings);
  Top& top() const;
  char* settings() const;

  SharedMemory memory_;
  RunHeader header_;
  Addresses addresses_;
  mutable ProcessLocks processLocks_;
};

}  // namespace locklab
