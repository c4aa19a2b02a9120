#include "backends/drivers/relay.h"

#include <algorithm>

namespace locklab {
namespace {

// With more than this on their way, the client is not read until the server has answered some.
constexpr std::size_t mostUnanswered = 1024;

Task<bool> nextChange(Latch& changed, Time deadline = Time::max()) {
  changed.shut();
  return changed.wait(deadline);
}

}  // namespace

Relay::Relay(EventLoop& loop, Traffic& traffic, Descriptor client,
             std::unique_ptr<wire::Decoder> decoder, std::function<Descriptor()> connect)
    : loop_(loop),
      traffic_(traffic),
      decoder_(std::move(decoder)),
      connect_(std::move(connect)),
      forRequests_(traffic.calls().scheduler()),
      forReplies_(traffic.calls().scheduler()),
      client_(loop, std::move(client), wire::longestMessage, [this] { wake(); }) {
  traffic.calls().scheduler().spawn(carryRequests());
  traffic.calls().scheduler().spawn(carryReplies());
}

void Relay::wake() {
  forReplies_.open();
  forRequests_.open();
}

void Relay::close() {
  flush();
  isClosed_ = true;
  client_.close();
  if (server_) server_->close();
  wake();
}

Stream& Relay::server() {
  if (!server_) server_.emplace(loop_, connect_(), wire::longestMessage, [this] { wake(); });
  // A server that is down has ended before it could say so.
  if (server_->hasEnded()) forReplies_.open();
  return *server_;
}

void Relay::flush() {
  client_.flush();
  if (server_) server_->flush();
}

Relay::OpenCall* Relay::find(Ticket ticket) {
  const auto found = std::ranges::find(open_, ticket, &OpenCall::ticket);
  return found == open_.end() ? nullptr : &*found;
}

bool Relay::isServerFull() const {
  return (server_ && server_->isBackedUp()) || decoder_->unanswered() >= mostUnanswered;
}

bool Relay::mayCross(Time sentAt) const {
  const Duration latency = traffic_.latency();
  return !traffic_.isCut() && (server_ || !traffic_.isSessionSeized()) &&
         (latency == 0s || EventLoop::now() >= sentAt + latency);
}

Task<> Relay::cross(Time sentAt, Latch& changed) {
  constexpr Duration lookAtSession = 5ms;
  flush();
  while (!isClosed_ && !mayCross(sentAt)) {
    if (traffic_.isCut() && client_.hasEnded()) co_return close();
    const Time due = sentAt + traffic_.latency();
    const Time now = EventLoop::now();
    co_await nextChange(changed, traffic_.isCut() ? Time::max()
                                 : due > now      ? due
                                                  : now + lookAtSession);
  }
}

Task<Ticket> Relay::beginCall(Command command) {
  std::optional<Call> call = traffic_.callOf(std::move(command));
  if (!call) co_return Ticket{};
  CallLayer& calls = traffic_.calls();
  if (call->isAStep && calls.gate().hasFaults()) {
    flush();
    co_await calls.gate().pass(call->step, &Fault::before, call->where, &call->command);
  }
  const Ticket ticket = calls.scheduler().newTicket();
  traffic_.called(*call, ticket);
  const std::optional<FaultKind> loss = call->isAStep ? calls.takeLoss(*call) : std::nullopt;
  open_.push_back({std::move(*call), ticket, loss});
  co_return ticket;
}

Task<> Relay::endCall(Ticket ticket, Reply reply) {
  const auto open = std::ranges::find(open_, ticket, &OpenCall::ticket);
  const Call call = std::move(open->call);
  open_.erase(open);
  traffic_.answered(call, ticket, reply);
  StepGate& gate = traffic_.calls().gate();
  if (!call.isAStep || !gate.hasFaults()) co_return;
  flush();
  co_await gate.pass(call.step, &Fault::after, call.where, &call.command);
}

Task<> Relay::carryRequests() {
  while (!isClosed_) {
    const bool isFull = isServerFull();
    wire::FromClient request =
        isFull ? wire::FromClient{} : decoder_->readRequest(client_.received());
    if (request.size == 0) {
      if (server_) server_->flush();
      if (isFull && !isServerFull()) continue;
      if (client_.hasEnded() && !isFull && (!server_ || server_->unsent().empty())) {
        if (!server_ || traffic_.isCut()) close();
        if (server_) server_->finishSending();
        break;
      }
      co_await nextChange(forRequests_);
      continue;
    }
    const Time sentAt = client_.arrivalOf(request.size);
    Ticket ticket{};
    if (request.call) ticket = co_await beginCall(std::move(*request.call));
    if (!mayCross(sentAt)) co_await cross(sentAt, forRequests_);
    if (const OpenCall* open = find(ticket);
        open != nullptr && open->loss == FaultKind::LoseRequest) {
      traffic_.noteDisconnection();
      close();
    }
    if (isClosed_) break;
    decoder_->forward(client_.received().substr(0, request.size), ticket, server().unsent());
    client_.consume(request.size);
  }
  --running_;
  forReplies_.open();
}

Task<> Relay::carryReplies() {
  while (!isClosed_) {
    const bool isFull = client_.isBackedUp();
    wire::FromServer message =
        server_ && !isFull ? decoder_->readReply(server_->received()) : wire::FromServer{};
    if (message.size == 0) {
      client_.flush();
      if (isFull && !client_.isBackedUp()) continue;
      if (server_ && server_->hasEnded() && client_.unsent().empty()) {
        co_await cross(EventLoop::now(), forReplies_);
        close();
      } else {
        co_await nextChange(forReplies_);
      }
      continue;
    }
    const Ticket ticket = message.ticket.value_or(Ticket{});
    if (const OpenCall* open = find(ticket))
      traffic_.calls().record().applied(open->call, message.reply);
    if (message.notice && message.notice->type == Notice::Type::SessionOpened)
      traffic_.keepSession(*message.notice);
    if (const Time sentAt = server_->arrivalOf(message.size); !mayCross(sentAt))
      co_await cross(sentAt, forReplies_);
    const OpenCall* open = find(ticket);
    if (!isClosed_ && ((open != nullptr && open->loss) || message.isOutOfStep)) {
      traffic_.noteDisconnection();
      close();
    }
    if (isClosed_) break;
    if (open != nullptr) co_await endCall(ticket, std::move(message.reply));
    if (message.notice) traffic_.noticed(*message.notice);
    client_.unsent() +=
        message.replacement ? *message.replacement : server_->received().substr(0, message.size);
    server_->consume(message.size);
    if (!client_.received().empty()) forRequests_.open();
  }
  // A request that stood at a fault may yet be recorded.
  while (running_ > 1) co_await nextChange(forReplies_);
  while (!open_.empty()) co_await endCall(open_.front().ticket, {Status::ConnectionLost});
  --running_;
}

}  // namespace locklab
