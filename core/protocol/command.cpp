#include "core/protocol/command.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace locklab {

Purpose purposeOf(const RedisCommand& command) {
  if (command.info().effect == RedisVerbInfo::Effect::Reads) return Purpose::Look;
  // BLPOP and its kin. The other verbs with a B only read.
  if (command.info().name.starts_with('B')) return Purpose::Await;
  const auto isNx = [](std::string_view word) { return isOption(word, "NX"); };
  const bool claims = command.verb() == RedisVerb::SetNx ||
                      (command.verb() == RedisVerb::Set &&
                       std::ranges::any_of(command.words() | std::views::drop(3), isNx));
  return claims ? Purpose::Claim : Purpose::Change;
}

Purpose purposeOf(const Command& command) {
  if (const auto* redis = std::get_if<RedisCommand>(&command)) return purposeOf(*redis);
  if (const auto* request = std::get_if<ZkRequest>(&command)) {
    if (request->verb == ZkVerb::Create) return Purpose::Claim;
    return request->verb == ZkVerb::Set || request->verb == ZkVerb::Delete ? Purpose::Change
                                                                           : Purpose::Look;
  }
  if (const auto* statement = std::get_if<SqlStatement>(&command)) {
    const std::string_view text = statement->text;
    if (text.starts_with("SELECT GET_LOCK")) return Purpose::Await;
    if (text.starts_with("INSERT")) return Purpose::Claim;
    return text.starts_with("SELECT") && !text.starts_with("SELECT RELEASE_LOCK") ? Purpose::Look
                                                                                  : Purpose::Change;
  }
  if (const auto* call = std::get_if<ProcessCall>(&command)) {
    const bool waits = call->verb == ProcessCall::Verb::LockMutex ||
                       call->verb == ProcessCall::Verb::AwaitNewLatch;
    return waits ? Purpose::AwaitInProcess : Purpose::InProcess;
  }
  return std::holds_alternative<EndSession>(command) || std::holds_alternative<ZkMulti>(command)
             ? Purpose::Change
             : Purpose::Look;
}

bool hasVerb(const Command& command, std::string_view verb) {
  const std::string wanted = folded(verb);
  if (const auto* redis = std::get_if<RedisCommand>(&command)) {
    const std::string own = folded(redis->words().front());
    return own == wanted || (wanted == "eval" && own == "evalsha");
  }
  if (const auto* request = std::get_if<ZkRequest>(&command)) {
    // By ZkVerb: as the protocol has them, and as the log does.
    constexpr std::array names{" create create2 ", " getdata get ",
                               " exists stat ",    " getchildren getchildren2 ls ",
                               " setdata set ",    " delete "};
    return (request->isContainer && wanted == "createcontainer") ||
           std::string_view{names[std::to_underlying(request->verb)]}.contains(' ' + wanted + ' ');
  }
  if (const auto* other = std::get_if<OtherZkCall>(&command)) return folded(other->verb) == wanted;
  if (const auto* statement = std::get_if<SqlStatement>(&command))
    return folded(statement->text).starts_with(wanted + ' ') || folded(statement->text) == wanted;
  return std::holds_alternative<ZkMulti>(command) && wanted == "multi";
}

}  // namespace locklab
