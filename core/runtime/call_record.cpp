#include "core/runtime/call_record.h"

#include "core/runtime/stock_commands.h"

namespace locklab {

void CallRecord::note(Event event, Where where, const Wording& wording) {
  event.worker = request_.worker;
  event.lock = lock_;
  event.mode = mode_;
  event.line = static_cast<std::uint16_t>(where.line);
  host_.record(event, wording);
}

void CallRecord::noteOf(LockId lock, Event event) {
  event.worker = request_.worker;
  event.lock = lock;
  event.mode = mode_;
  host_.record(event, {});
}

Event CallRecord::eventOf(Kind kind, const Call& call, Ticket ticket) const {
  const bool isForTheLock = call.use != Link::Use::Stock && call.purpose != Purpose::Look;
  return {.worker = request_.worker,
          .value = call.stock,
          .id = isForTheLock ? request_ : RequestId{},
          .number = callNumberOf(ticket),
          .line = static_cast<std::uint16_t>(call.where.line),
          .lock = lock_,
          .kind = kind,
          .server = call.server,
          .step = call.step,
          .purpose = call.purpose,
          .mode = mode_};
}

Wording CallRecord::wordingOf(const Call& call) {
  const auto* claim =
      call.purpose == Purpose::Claim ? std::get_if<RedisCommand>(&call.command) : nullptr;
  if (claim != nullptr && lastClaim_ == *claim) return {lastClaimsName_, lastClaimsText_};
  const std::string_view prefix = host_.names.prefixOn(call.server);
  const Command& shown = call.asWritten != nullptr ? *call.asWritten : call.command;
  const Wording wording{host_.text.nameIn(shown, prefix), host_.text.of(shown, prefix)};
  if (claim == nullptr) return wording;
  lastClaim_ = *claim;
  return {lastClaimsName_ = wording.name, lastClaimsText_ = wording.command};
}

void CallRecord::stood(const Call& call, bool hasSlept) {
  host_.record(eventOf(Kind::Stood, call, {}).with(hasSlept),
               host_.keepsTexts ? wordingOf(call) : Wording{});
}

void CallRecord::called(const Call& call, Ticket ticket) {
  host_.record(eventOf(Kind::Called, call, ticket).with(call.isAside),
               host_.keepsTexts ? wordingOf(call) : Wording{});
  if (!blocks(call.purpose) || call.isAside) return;

  const auto* pop = std::get_if<RedisCommand>(&call.command);
  const Duration longest = pop != nullptr ? timeoutIn(pop->words()) : call.longestWait;
  const Sleep sleep = longest > 0s            ? Sleep::UntilDue
                      : isLocal(call.purpose) ? Sleep::UntilNotified
                                              : Sleep::UntilAnswered;
  note(Event{.value = toMilliseconds(longest),
             .version = call.cycle,
             .kind = Kind::Slept,
             .step = call.step}
           .with(sleep),
       call.where);
}

void CallRecord::noteWatch(const Call& call, RequestId owner) {
  note({.id = owner, .kind = Kind::WatchSet, .server = call.server}, {},
       {host_.text.nameIn(call.command, host_.names.prefixOn(call.server))});
}

void CallRecord::applied(const Call& call, Reply& reply) {
  if (call.use == Link::Use::Stock) judgeStockReply(call, reply);
  if (reply && writesStock(call.purpose))
    note(
        {.value = call.purpose == Purpose::TakeFromStock ? stockIn(reply, call.server) : call.stock,
         .kind = Kind::StockWritten});
  if (const auto* request = std::get_if<ZkRequest>(&call.command);
      request != nullptr && request->watches) {
    const RequestId named = findRequestId(request->path);
    if (reply || (request->verb == ZkVerb::Exists && reply.answered()))
      noteWatch(call, named.worker != WorkerId::None ? named : findRequestId(reply.text()));
  } else if (reply && call.use == Link::Use::Channel &&
             std::get<RedisCommand>(call.command).verb() == RedisVerb::Subscribe) {
    noteWatch(call, {});
  }
}

void CallRecord::answered(const Call& call, Ticket ticket, const Reply& reply) {
  Event event = eventOf(Kind::Answered, call, ticket).with(reply.status);
  if (reply && (readsStock(call.purpose) || call.purpose == Purpose::TakeFromStock)) {
    event.value = stockIn(reply, call.server);
  } else if (reply && call.purpose == Purpose::Look) {
    event.id = findRequestId(reply.text());
  } else if (reply && call.purpose == Purpose::Await && !host_.isForeign) {
    // An item that names another request was pushed by that one's release.
    if (const RequestId from = findRequestId(reply.text(), request_); from.worker != WorkerId::None)
      note(Event{.id = from, .kind = Kind::WatchFired, .server = call.server}.with(
          WatchCause::Message));
  }
  host_.record(
      event, {.content = host_.keepsTexts
                             ? host_.text.of(reply, call.server, host_.names.prefixOn(call.server))
                             : ""});
}

void CallRecord::noticed(const Notice& notice) {
  switch (notice.type) {
    case Notice::Type::SessionOpened:
      return note({.value = toMilliseconds(notice.timeout), .kind = Kind::SessionOpened});
    case Notice::Type::Heartbeat: return note({.kind = Kind::Heartbeat});
    case Notice::Type::SessionLost: return note({.kind = Kind::SessionLost});
    case Notice::Type::SubscriptionLost:
      return note(Event{.kind = Kind::SessionLost}.with(Subscription::Yes));
    case Notice::Type::WatchFired: break;
  }
  const bool isMessage = notice.cause == WatchCause::Message;
  const Server server = isMessage ? Server::Redis : Server::ZooKeeper;
  std::string name;
  std::string message;
  if (host_.keepsTexts) {
    appendPrintable(name, notice.name, host_.names.prefixOn(server), longestName);
    appendPrintable(message, notice.message, {}, longestValue);
  }
  note(Event{.value = host_.isForeign ? 1 : 0,
             .id = findRequestId(isMessage ? notice.message : notice.name),
             .kind = Kind::WatchFired,
             .server = server}
           .with(notice.cause),
       {}, {.name = name, .content = message});
}

}  // namespace locklab
