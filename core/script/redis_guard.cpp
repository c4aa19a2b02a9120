#include "core/script/redis_guard.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "core/lua/tokens.h"
#include "core/scenario/errors.h"

namespace locklab::script {
namespace {

using Keys = RedisVerbInfo::Keys;
using lua::Token;

constexpr std::string_view reserved = "__lab";
/// Each could lead round the guards.
constexpr auto hidden =
    std::to_array<std::string_view>({"_G", "collectgarbage", "debug", "getfenv", "load",
                                     "loadstring", "newproxy", "server", "setfenv"});

// A step is a turn of a loop, a call of a function, 50 bytes or a twentieth of a command.
constexpr std::string_view countingSteps = R"lua(local __labUsed = gcinfo()
local function __lab() local used = gcinfo()
 __labLeft = __labLeft - (used > __labUsed and 20 * (used - __labUsed) or 1) __labUsed = used
 if __labLeft < 0 then error('this EVAL runs for too long or takes too much memory', 0) end
 return '' end )lua";

// A verb's number is how many of its words are keys, or if negative how far apart they all are.
constexpr std::string_view checkingCommands = R"lua(local redis = redis do
local real, verbs, first = redis, {{{}}}, KEYS[1]
local list, own = ARGV[#ARGV], ARGV[#ARGV - 1] ARGV[#ARGV] = nil ARGV[#ARGV] = nil
local function checked(send) return function(verb, ...)
 local keys, count = verbs[verb] or verbs[tostring(verb):upper()], select('#', ...)
 if not keys then error('an EVAL may not send ' .. tostring(verb), 0) end
 for i = 1, keys < 0 and count or keys, keys < 0 and -keys or 1 do local key = select(i, ...)
  if key ~= first then
   if type(key) ~= 'string' or key:sub(1, #own) ~= own then
    error(tostring(key) .. ' does not begin with lock.key', 0) end
   real.call('SADD', list, key) end end
 __labLeft = __labLeft - 20 - (count > 1 and #tostring((select(count, ...))) / 50 or 0)
 if __labLeft < 0 then error('this EVAL sends too much', 0) end
 return send(verb, ...) end end
redis = {{call = checked(real.call){}}} end )lua";

constexpr std::string_view otherFunctions =
    ", pcall = checked(real.pcall), error_reply = real.error_reply, status_reply = "
    "real.status_reply, replicate_commands = real.replicate_commands, log = function() end, "
    "sha1hex = function(text) return real.sha1hex(text) end";

/// Adds "GET=1" if the word is a verb that an EVAL may send.
void noteVerb(std::string_view word, std::set<std::string>& verbs) {
  const RedisVerbInfo& verb = redisVerbNamed(word);
  if (verb.name.empty() || verb.keys == Keys::Counted || verb.takesAnOffset() ||
      (verb.group == RedisVerbInfo::Group::Server && verb.keys == Keys::None &&
       verb.verb != RedisVerb::Time && verb.verb != RedisVerb::Publish))
    return;
  const int keys = verb.verb == RedisVerb::Time                              ? 0
                   : verb.keys == Keys::FirstTwo                             ? 2
                   : verb.keys == Keys::Pairs                                ? -2
                   : verb.keys == Keys::All || verb.keys == Keys::AllButLast ? -1
                                                                             : 1;
  verbs.insert(fmt::format("{}={}", verb.name, keys));
}

// The guards take no line, so that the server's errors name the script's own.
std::string withGuards(std::string_view script, std::set<std::string> verbs) {
  std::string body;
  std::set<std::string_view> shadowed;
  std::string_view last;
  const char* copied = script.data();
  bool isInParameters = false;
  bool usesOthers = false;
  for (const Token& token : lua::tokensOf(script)) {
    const std::string_view text = token.text;
    if (token.type == Token::Type::Comment) continue;
    if (token.type == Token::Type::String) noteVerb(token.unquoted(), verbs);
    if (text.starts_with(reserved) || (text == "rep" && (last == "." || last == ":")))
      throw InputError(Error::tr("an EVAL may not use {}.", inQuotes(text)));
    if (std::ranges::contains(hidden, text)) shadowed.insert(text);
    usesOthers = usesOthers || (text == "redis" &&
                                !std::string_view{text.end(), script.end()}.starts_with(".call"));
    const bool beginsABlock = text == "do" || text == "repeat" || (text == ")" && isInParameters);
    isInParameters = text == "function" || (isInParameters && text != ")");
    last = text;
    if (!beginsABlock && text != "..") continue;
    body.append(std::exchange(copied, text.end()), text.end()) +=
        beginsABlock ? " __lab(); " : " __lab() .. ";
  }
  std::string guards = "local __labLeft = 200000 ";
  if (!body.empty()) guards += countingSteps;
  guards += fmt::format(checkingCommands, fmt::join(verbs, ","), usesOthers ? otherFunctions : "");
  if (!shadowed.empty()) guards += fmt::format("local {}; ", fmt::join(shadowed, ","));
  std::ranges::replace(guards, '\n', ' ');
  return (guards += body).append(copied, script.end());
}

}  // namespace

std::string objectionToName(std::string_view name, std::string_view lockKey) {
  if (name.starts_with(lockKey)) return {};
  return Error::tr("{} does not begin with lock.key. A script may use no other name.",
                   inQuotes(name));
}

std::string objectionToCommand(const RedisCommand& command, std::string_view lockKey) {
  constexpr std::int64_t furthestOffset = 1 << 16;
  const Words words = command.words();
  if (command.verb() == RedisVerb::Subscribe || command.verb() == RedisVerb::Unsubscribe)
    return Error::tr("use redis.subscribe, which lasts until the release.");
  if (command.info().name.empty())
    return Error::tr("a script may not send {}: only data commands on its own keys.",
                     inQuotes(words.front()));
  if (command.info().takesAnOffset() && words.size() > 2 && parseInteger(words[2]) > furthestOffset)
    return Error::tr("a count or a position is too large.");
  const bool publishes = command.verb() == RedisVerb::Publish && words.size() > 1;
  const Words names = publishes ? words.subspan(1, 1) : keysIn(command.info(), words);
  for (const std::string_view name :
       names | std::views::stride(command.info().keys == Keys::Pairs ? 2 : 1)) {
    if (std::string objection = objectionToName(name, lockKey); !objection.empty())
      return objection;
  }
  return {};
}

RedisCommand EvalGuard::guarded(const RedisCommand& eval, std::string_view lockKey,
                                std::string_view keyList) {
  constexpr std::size_t mostKept = 32;
  const Words words = eval.words();
  // Otherwise the guards' own arguments would be taken for keys.
  const std::int64_t keys = words.size() < 3 ? -1 : parseInteger(words[2]).value_or(-1);
  if (keys < 0 || keys > std::ssize(words) - 3)
    throw InputError(
        Error::tr("EVAL takes a script, the number of its keys, those keys, and its arguments."));
  std::set<std::string> verbs;
  for (const std::string_view word : words.subspan(3 + keys)) noteVerb(word, verbs);
  lookedFor_ = words[1];
  for (const std::string& verb : verbs) (lookedFor_ += '\0') += verb;
  auto script = scripts_.find(lookedFor_);
  if (script == scripts_.end()) {
    if (scripts_.size() == mostKept) scripts_.clear();
    script = scripts_.emplace(lookedFor_, withGuards(words[1], std::move(verbs))).first;
  }
  words_.assign_range(words);
  words_[1] = script->second;
  words_.insert(words_.end(), {lockKey, keyList});
  return RedisCommand{words_};
}

}  // namespace locklab::script
