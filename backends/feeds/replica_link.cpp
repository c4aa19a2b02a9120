#include "backends/feeds/replica_link.h"

#include <fcntl.h>
#include <hiredis/hiredis.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <vector>

#include "backends/redis/hiredis_glue.h"

namespace locklab {
namespace {

using OwnedReply = std::unique_ptr<void, decltype(&freeReplyObject)>;

void append(redisContext& context, const RedisCommand& command) {
  const std::string bytes = wire::respOf(command.words());
  redisAppendFormattedCommand(&context, bytes.data(), bytes.size());
}

bool flush(redisContext& context) {
  int isDone = 0;
  while (isDone == 0) {
    if (redisBufferWrite(&context, &isDone) != REDIS_OK) return false;
  }
  return true;
}

std::optional<RedisAnswer> askOn(redisContext& context, const RedisCommand& command) {
  append(context, command);
  void* given = nullptr;
  if (redisGetReply(&context, &given) != REDIS_OK) return {};
  const OwnedReply reply{given, freeReplyObject};
  RedisAnswer answer = copyOf(*static_cast<redisReply*>(given));
  return answer.type == RedisAnswer::Type::Error ? std::nullopt : std::optional{std::move(answer)};
}

}  // namespace

ReplicaLink::ReplicaLink(Context stream, Context control)
    : stream_(std::move(stream)),
      control_(std::move(control)),
      reader_(redisReaderCreate(), redisReaderFree) {}

std::unique_ptr<ReplicaLink> ReplicaLink::open(const Address& address, Duration patience) {
  const timeval timeout{patience / 1s, patience % 1s / 1us};
  const auto connect = [&] {
    Context context{redisConnectWithTimeout(address.host.c_str(), address.port, timeout),
                    redisFree};
    if (!context || context->err != 0 || redisSetTimeout(context.get(), timeout) != REDIS_OK ||
        fcntl(context->fd, F_SETFD, FD_CLOEXEC) != 0 ||
        !askOn(*context, RedisCommand{"AUTH", address.password}))
      context.reset();
    return context;
  };
  Context stream = connect();
  Context control = stream ? connect() : Context{nullptr, redisFree};
  if (!control) return {};
  append(*stream, RedisCommand{"SYNC"});
  std::unique_ptr<ReplicaLink> link{new ReplicaLink{std::move(stream), std::move(control)}};
  return flush(*link->stream_) && link->skipSnapshot() ? std::move(link) : nullptr;
}

// It is "$LENGTH" on a line, perhaps after empty ones, and that many bytes of an RDB file.
bool ReplicaLink::skipSnapshot() {
  std::string line;
  for (char letter = 0; letter != '\n' || line.empty();) {
    if (recv(stream_->fd, &letter, 1, 0) != 1) return false;
    if (letter > ' ') line += letter;
  }
  std::int64_t left = line.starts_with('$') ? parseInteger(line.substr(1)).value_or(-1) : -1;
  for (std::array<char, 4096> bytes{}; left > 0;) {
    const ssize_t count =
        recv(stream_->fd, bytes.data(), std::min<std::size_t>(left, bytes.size()), 0);
    if (count <= 0) return false;
    left -= count;
  }
  return left == 0;
}

std::optional<RedisAnswer> ReplicaLink::ask(const RedisCommand& command) {
  return askOn(*control_, command);
}

void ReplicaLink::tell(const RedisCommand& command) {
  if (!std::exchange(isMuted_, true)) append(*control_, RedisCommand{"CLIENT", "REPLY", "OFF"});
  append(*control_, command);
  flush(*control_);
}

bool ReplicaLink::receive(Duration patience, const std::function<void(Words)>& take) {
  pollfd socket{stream_->fd, POLLIN, 0};
  if (patience > 0s) poll(&socket, 1, toMilliseconds(patience));
  std::vector<std::string_view> words;
  for (std::array<char, 32'768> bytes;;) {
    const ssize_t count = recv(socket.fd, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
    redisReaderFeed(reader_.get(), bytes.data(), count);
    for (void* given = nullptr;
         redisReaderGetReply(reader_.get(), &given) == REDIS_OK && given != nullptr;) {
      const OwnedReply owned{given, freeReplyObject};
      const auto* command = static_cast<redisReply*>(given);
      words.clear();
      for (const redisReply* word : std::span{command->element, command->elements})
        words.push_back(textOf(*word));
      if (!words.empty()) take(words);
    }
    if (count < std::ssize(bytes)) return true;
  }
}

}  // namespace locklab
