#pragma once

#include <deque>
#include <functional>
#include <map>

#include "backends/orders/messages.h"

namespace locklab::orders {

/// What can be seen of a worker once it has done all that it can with what it has been told.
struct Stance {
  bool isOfTheJob() const { return step == Step::Read || step == Step::Write; }

  /// Of the call at which it stands, if it does.
  std::optional<Step> step{};
  std::uint16_t line = 0;
  /// That call is another try, after a pause or the same answer twice.
  bool polls = false;
  bool isAsleep = false;
  bool isFinished = false;
  /// Its two reads have differed.
  bool sawAChange = false;
  /// How many such tries it has made.
  std::int32_t pollsMade = 0;
  /// These are `Duration::max()` if there is none.
  Duration untilAlarm = Duration::max();
  Duration untilGivingUp = Duration::max();
  /// Its blocking call would time out with its patience.
  bool isBlocked = false;
  std::vector<LockId> holds{};

  // What the last input made it do.
  std::vector<Errand> errands{};
  bool wasGranted = false;
  std::optional<std::int32_t> stockWritten{};
};

/// A real worker with no server behind it: it is told things one by one, and what it sends is kept.
class Puppet final : WorkerHost {
 public:
  Puppet(WorkerId id, const RunHeader& run);
  Puppet(const Puppet&) = delete;
  Puppet& operator=(const Puppet&) = delete;
  ~Puppet() override;

  /// Throws InputError for a script's error.
  void tell(const Input& input);
  /// With `keepsErrands`, the stance has those of the inputs from now on.
  void beginToWatch(bool keepsErrands);
  Stance takeStance();

 private:
  class Socket;
  struct LastCall {
    std::uint64_t digest = 0;
    bool isRepeated = false;
  };

  Time now() const override { return {}; }
  void at(Time time, Alarm alarm, std::uint64_t number) override;
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override;
  void record(const Event& event, const Wording& wording) override;
  bool expiry() const override { return expiry_; }
  Duration epoch() const override { return sim::epoch; }
  std::int32_t processId() const override { return 0; }

  void noteAnswer(const Event& answer);
  void settle();

  bool expiry_;
  Stance stance_;
  bool keepsErrands_ = false;
  /// What must not happen inside the worker, as a port never calls its listener from `send`.
  std::deque<std::function<void()>> later_;
  std::array<Socket*, 5> sockets_{};
  Time endOfPatience_ = Time::max();
  /// When its blocking call times out, while it is in one.
  std::optional<Time> blockedUntil_;
  bool isInABlockingCall_ = false;
  std::optional<std::int32_t> firstRead_;
  /// Of the open call and then of its reply too; and by line, those since it last slept.
  std::uint64_t exchange_ = 0;
  std::map<std::uint16_t, LastCall> lastCalls_;
  WorkerMemory memory_;
  std::optional<Worker> worker_;
};

}  // namespace locklab::orders
