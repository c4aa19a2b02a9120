#include "backends/orders/puppet.h"

#include <set>

#include "core/recipes/catalogue.h"

namespace locklab::orders {

/// What a client library does by itself. ZooKeeper's reconnects and sets its watches again, so to
/// the server a drop changes nothing.
class Puppet::Socket final : public Port {
 public:
  Socket(Puppet& puppet, Link link, PortListener& listener)
      : puppet_(puppet), link_(link), listener_(listener) {}

  void send(Ticket ticket, const Command& command) override {
    if (isExpired_) return answerLater(ticket, Status::SessionExpired);
    if (link_.server == Server::ZooKeeper && !std::exchange(hasSession_, true))
      tellLater({.type = Notice::Type::SessionOpened, .session = client()});
    if (std::holds_alternative<Ping>(command)) return answerLater(ticket, Status::Ok);
    if (link_.use == Link::Use::Channel) {
      const auto& redis = std::get<RedisCommand>(command);
      const std::string channel{redis.words().back()};
      redis.verb() == RedisVerb::Subscribe ? void(channels_.insert(channel))
                                           : void(channels_.erase(channel));
    }
    open_ = ticket;
    Errand call = Errand::ofCall(client(), command);
    puppet_.exchange_ = call.digest;
    if (puppet_.keepsErrands_) puppet_.stance_.errands.push_back(std::move(call));
  }

  void drop() override {
    if (link_.server == Server::ZooKeeper || link_.use == Link::Use::Stock) return;
    if (puppet_.keepsErrands_)
      puppet_.stance_.errands.push_back(Errand::of(Errand::Type::Drop, client()));
    if (!std::exchange(channels_, {}).empty()) tellLater({Notice::Type::SubscriptionLost});
  }

  void renewSession() override {
    if (!std::exchange(isExpired_, false)) return;
    hasSession_ = false;
    ++sessions_;
  }
  void freeze(bool /*frozen*/) override {}

  void receive(const Input& input) {
    if (input.type == Input::Type::Reply) return listener_.onReply(open_, Reply{input.reply});
    isExpired_ = isExpired_ || input.notice.type == Notice::Type::SessionLost;
    listener_.onNotice(input.notice);
  }

 private:
  sim::ClientId client() const { return clientOf(link_.worker, link_.use, sessions_); }
  void answerLater(Ticket ticket, Status status) {
    puppet_.later_.emplace_back([=, this] { listener_.onReply(ticket, {status}); });
  }
  void tellLater(Notice notice) {
    puppet_.later_.emplace_back([this, news = std::move(notice)] { listener_.onNotice(news); });
  }

  Puppet& puppet_;
  Link link_;
  PortListener& listener_;
  Ticket open_{};
  std::set<std::string> channels_;
  std::size_t sessions_ = 0;
  bool hasSession_ = false;
  bool isExpired_ = false;
};

Puppet::Puppet(WorkerId id, const RunHeader& run)
    : WorkerHost(run, false), expiry_(run.scenario.expiry) {
  worker_.emplace(id, run, recipeOf(run.scenario).make, static_cast<WorkerHost&>(*this), memory_);
  worker_->signal({Signal::Type::Connect, id});
  settle();
}

Puppet::~Puppet() = default;

void Puppet::tell(const Input& input) {
  if (input.type == Input::Type::Signal) {
    worker_->signal(input.signal);
  } else {
    if (input.type == Input::Type::Reply) exchange_ = mix(exchange_ + input.digest);
    sockets_.at(static_cast<std::size_t>(input.use))->receive(input);
  }
  settle();
}

void Puppet::settle() {
  for (; !later_.empty(); later_.pop_front()) later_.front()();
}

void Puppet::beginToWatch(bool keepsErrands) {
  keepsErrands_ = keepsErrands;
  stance_.errands.clear();
  stance_.wasGranted = false;
  stance_.stockWritten.reset();
}

Stance Puppet::takeStance() {
  const Scheduler& clock = worker_->scheduler();
  const auto until = [&](Time time) { return time == Time::max() ? time : time - clock.now(); };
  const bool canGiveUp = endOfPatience_ > clock.now() && blockedUntil_ <= endOfPatience_;
  stance_.untilAlarm = until(clock.nextHeldAlarm());
  stance_.untilGivingUp = canGiveUp ? until(endOfPatience_) : Duration::max();
  stance_.isBlocked = blockedUntil_.has_value();
  std::vector<Errand> errands = std::exchange(stance_.errands, {});
  Stance taken = stance_;
  taken.errands = std::move(errands);
  return taken;
}

// Under moves, only waits that order nothing are on the host's clock.
void Puppet::at(Time /*time*/, Alarm alarm, std::uint64_t number) {
  later_.emplace_back([=] { alarm(number); });
}

std::unique_ptr<Port> Puppet::connect(Link link, PortListener& listener) {
  auto socket = std::make_unique<Socket>(*this, link, listener);
  sockets_.at(static_cast<std::size_t>(link.use)) = socket.get();
  return socket;
}

void Puppet::record(const Event& event, const Wording& /*wording*/) {
  const Time now = worker_->scheduler().now();
  switch (event.kind) {
    case Kind::Stood:
      stance_.step = event.step;
      stance_.line = event.line;
      stance_.isAsleep = false;
      stance_.polls =
          !stance_.isOfTheJob() && (event.detail != 0 || lastCalls_[event.line].isRepeated);
      break;
    case Kind::Called:
      isInABlockingCall_ = blocks(event.purpose);
      stance_.pollsMade += std::exchange(stance_.polls, false) ? 1 : 0;
      stance_.step.reset();
      break;
    case Kind::Answered: noteAnswer(event); break;
    case Kind::Slept:
      if (isInABlockingCall_)
        blockedUntil_ = event.value > 0 ? now + 1ms * event.value : Time::max();
      stance_.isAsleep = true;
      lastCalls_.clear();
      break;
    case Kind::RequestBegan:
    case Kind::TakeBegan:
      endOfPatience_ = event.detail != 0 ? now + 1ms * event.value : Time::max();
      break;
    case Kind::Granted:
      stance_.holds.push_back(event.lock);
      stance_.wasGranted = true;
      [[fallthrough]];
    case Kind::GaveUp: endOfPatience_ = Time::max(); break;
    case Kind::ReleaseBegan:
    case Kind::LockLost:
      endOfPatience_ = Time::max();
      if (!stance_.holds.empty() && (event.kind == Kind::LockLost || endsAHold(event)))
        stance_.holds.pop_back();
      break;
    case Kind::Served: stance_.step.reset(); break;
    case Kind::StockWritten: stance_.stockWritten = event.value; break;
    case Kind::Finished: stance_.isFinished = true; break;
    default: break;
  }
}

void Puppet::noteAnswer(const Event& answer) {
  isInABlockingCall_ = false;
  blockedUntil_.reset();
  const bool isHeard = isAnswer(answer.as<Status>());
  LastCall& last = lastCalls_[answer.line];
  last = {isHeard ? exchange_ : 0, isHeard && last.digest == exchange_};
  if (!readsStock(answer) || answer.as<Status>() != Status::Ok) return;
  stance_.sawAChange = firstRead_.value_or(answer.value) != answer.value;
  firstRead_ = answer.value;
}

}  // namespace locklab::orders
