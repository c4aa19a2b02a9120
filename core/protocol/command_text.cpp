#include "core/protocol/command_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace locklab {
namespace {

constexpr std::size_t longestShownWord = 64;
constexpr std::size_t longestAnswer = 80;
constexpr std::size_t longestShownList = 30;
constexpr std::size_t longestCommand = 180;
constexpr std::string_view cutMark = "…";

bool isPlain(char letter) {
  return letter >= ' ' && letter <= '~';
}

// With no early way out, which lets the compiler check many letters at once.
bool isAllFrom(char lowest, std::string_view text) {
  unsigned char highest = 0;
  for (const char letter : text)
    highest = std::max(highest, static_cast<unsigned char>(letter - lowest));
  return highest <= '~' - lowest;
}

/// Builds one line of words.
class Line {
 public:
  Line(std::string& text, std::string_view prefix, std::size_t most)
      : text_(text), prefix_(prefix), most_(most) {
    text_.clear();
  }

  void put(std::string_view words) {
    if (hasRoom()) text_ += words;
  }

  void word(std::string_view word, std::string_view before = " ") {
    if (!hasRoom()) return;
    if (!text_.empty()) before.size() == 1 ? text_ += before.front() : text_ += before;
    if (const std::string_view own = word.substr(word.starts_with(prefix_) ? prefix_.size() : 0);
        !own.empty() && own.size() <= longestShownWord && isAllFrom('!', own)) {
      text_ += own;
      return;
    }
    const std::string_view shown = word.substr(0, longestShownWord + prefix_.size());
    const bool isQuoted =
        word.empty() || std::ranges::any_of(shown, [](char letter) { return letter <= ' '; });
    if (isQuoted) text_ += '"';
    if (isQuoted && shown.contains('\n')) {
      const std::string_view script = trimmed(word);
      appendPrintable(text_, script.substr(0, std::min(script.find('\n'), longestShownWord)),
                      prefix_, longestCommand);
      text_ += cutMark;
    } else {
      appendPrintable(text_, word, prefix_, longestShownWord);
    }
    if (isQuoted) text_ += '"';
  }

  void add(const RedisCommand& command) {
    for (const std::string_view each : command.words()) word(each);
  }

  void add(const ZkRequest& request) {
    constexpr std::array verbs{"create", "get", "stat", "ls", "set", "delete"};
    put(verbs[static_cast<std::size_t>(request.verb)]);
    if (request.isContainer) put(" -c");
    if (request.isEphemeral) put(" -e");
    if (request.isSequential) put(" -s");
    if (request.watches) put(" -w");
    if (request.version != ZkRequest::anyVersion) put(fmt::format(" -v {}", request.version));
    word(request.path);
    if (request.verb == ZkVerb::Set || !request.data.empty()) word(request.data);
  }

  void add(const ZkMulti& multi) {
    put("multi");
    for (const ZkRequest& request : multi.requests) {
      put(&request == multi.requests.data() ? " " : "; ");
      add(request);
    }
  }

  void add(const SqlStatement& statement) {
    std::string_view rest = statement.text;
    for (std::size_t at = 0; (at = rest.find(prefix_)) != std::string_view::npos;
         rest.remove_prefix(at + prefix_.size()))
      text_ += rest.substr(0, at);
    text_ += rest;
  }

  void add(ProcessCall call) {
    constexpr std::array texts{"mutex.lock()", "mutex.unlock()", "latch = new Latch; latch.await()",
                               "latch.countDown()"};
    put(texts[static_cast<std::size_t>(call.verb)]);
  }

  void add(const OtherZkCall& call) {
    put(call.verb);
    if (!call.path.empty()) word(call.path);
  }

  void add(Ping /*ping*/) { put("ping"); }
  void add(EndSession /*end*/) { put("end session"); }

  void add(const RedisAnswer& answer) {
    if (answer.type == RedisAnswer::Type::Nil) return put("nil");
    if (answer.type == RedisAnswer::Type::Integer)
      return put(fmt::format_int{answer.integer}.c_str());
    if (answer.type != RedisAnswer::Type::Array) return word(answer.text, "");
    put("[");
    for (const RedisAnswer& item : answer.items) {
      if (&item != answer.items.data()) put(", ");
      add(item);
    }
    put("]");
  }

  void add(const ZkAnswer& answer) {
    if (!answer.names) return answer.text.empty() ? put("OK") : word(answer.text);
    // The count comes first, since a long list is cut.
    put(fmt::format("({}) [", answer.stat.children));
    const std::string_view names = *answer.names;
    std::size_t at = 0;
    for (; at < std::min(names.size(), longestShownList); at = names.find('/', at) + 1)
      word(names.substr(at, names.find('/', at) - at), at == 0 ? "" : ", ");
    put(at < names.size() ? ", …]" : "]");
  }

  void add(const SqlAnswer& answer) {
    if (answer.cells.empty())
      return put(answer.rowsMatched == 1 ? "1 row" : fmt::format("{} rows", answer.rowsMatched));
    for (const std::string& cell : answer.cells) word(cell.empty() ? "NULL" : cell, ", ");
  }

  void add(const Failure& failure) { appendPrintable(text_, failure.why, {}, most_); }

 private:
  bool hasRoom() {
    if (text_.size() < most_) return true;
    if (!text_.ends_with(cutMark)) text_ += cutMark;
    return false;
  }

  std::string& text_;
  std::string_view prefix_;
  std::size_t most_;
};

}  // namespace

void appendPrintable(std::string& text, std::string_view bytes, std::string_view prefix,
                     std::size_t most) {
  if (bytes.starts_with(prefix)) bytes.remove_prefix(prefix.size());
  if (bytes.size() <= most && isAllFrom(' ', bytes)) {
    text += bytes;
    return;
  }
  const std::size_t end = text.size() + most;
  for (const char letter : bytes) {
    if (text.size() >= end) {
      text += cutMark;
      return;
    }
    text += isPlain(letter) ? std::string(1, letter)
                            : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
  }
}

std::string_view CommandText::nameIn(const Command& command, std::string_view prefix) {
  std::string_view name;
  if (const auto* redis = std::get_if<RedisCommand>(&command)) {
    const Words words = redis->words();
    const bool isOfAChannel = redis->verb() == RedisVerb::Subscribe ||
                              redis->verb() == RedisVerb::Unsubscribe ||
                              redis->verb() == RedisVerb::Publish;
    // Only a library may send EVALSHA, so it is none of the verbs that scripts have.
    const RedisVerbInfo& verb = redis->verb() == RedisVerb::Unknown && words.front() == "EVALSHA"
                                    ? redisVerbNamed("EVAL")
                                    : redis->info();
    const Words keys = isOfAChannel ? words.subspan(1) : keysIn(verb, words);
    if (!keys.empty()) name = keys.front();
  } else if (const auto* request = std::get_if<ZkRequest>(&command)) {
    name = request->path;
  } else if (const auto* other = std::get_if<OtherZkCall>(&command)) {
    name = other->path;
  } else if (const auto* multi = std::get_if<ZkMulti>(&command)) {
    if (!multi->requests.empty()) name = multi->requests.front().path;
  } else if (const auto* statement = std::get_if<SqlStatement>(&command)) {
    name = statement->text;
    name.remove_prefix(std::min(name.find(prefix), name.size()));
    name = name.substr(0, name.find_first_of(" '"));
  }
  name_.clear();
  appendPrintable(name_, name, prefix, longestName);
  return name_;
}

std::string_view CommandText::of(const Command& command, std::string_view prefix) {
  Line line{command_, prefix, longestCommand};
  std::visit([&](const auto& own) { line.add(own); }, command);
  return command_;
}

std::string_view CommandText::of(const Reply& reply, Server server, std::string_view prefix) {
  if (reply.status == Status::SessionExpired)
    return server == Server::MySql ? "server has gone away" : "SessionExpired";
  if (!reply.answered()) return {};
  Line line{answer_, prefix, longestAnswer};
  if (reply.answer.get() == nullptr) return "OK";
  std::visit([&](const auto& own) { line.add(own); }, *reply.answer.get());
  return answer_;
}

}  // namespace locklab
