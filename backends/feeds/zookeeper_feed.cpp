#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "backends/feeds/feed.h"
#include "backends/system/descriptor.h"
#include "core/models/znode_tree.h"
#include "core/run/change_writer.h"
#include "core/wire/jute.h"

namespace locklab {
namespace {

constexpr std::size_t fileHeaderSize = 16;
/// A checksum and a length come before a transaction, and one byte after it.
constexpr std::size_t recordHeaderSize = 12;

using wire::Jute;
using wire::OpCode;

std::uint64_t adler32(std::string_view bytes) {
  constexpr std::uint64_t modulus = 65'521;
  std::uint64_t low = 1;
  std::uint64_t high = 0;
  for (const char byte : bytes) high += low += static_cast<unsigned char>(byte);
  return high % modulus << 16 | low % modulus;
}

/// Keeps a copy of the run's znodes by applying the log to the model's tree.
///
/// The server writes a transaction to its log before any client hears of it, with its session and
/// data. A persistent watch would give neither, and would cost the server a message a change.
class ZooKeeperFeed final : public Feed {
 public:
  ZooKeeperFeed(const RunHeader& run, const Address& address,
                std::function<WorkerId(std::int64_t)> workerOf)
      : folder_(address.folder + "/data/version-2"), writer_(run), workerOf_(std::move(workerOf)) {
    // A file is named after its first transaction.
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator{folder_, none}) {
      if (file.path().stem() == "log")
        nextZxid_ = std::max<std::int64_t>(
            nextZxid_, std::strtoll(file.path().extension().c_str() + 1, nullptr, 16));
    }
    const std::string_view prefix = writer_.prefixOn(Server::ZooKeeper);
    root_ = prefix.substr(0, prefix.size() - 1);
    tree_.carryOut({ZkVerb::Create, pool::String{parentOf(root_)}}, 0);
  }

  Time read(Time now, bool /*workersHaveActed*/, std::vector<FedChange>& changes) override {
    do {
      while (readRecords(changes)) continue;
    } while (openNextFile());
    return now;
  }

 private:
  // The server begins one after each snapshot and restart.
  bool openNextFile() {
    if (firstZxid_ == nextZxid_) return false;
    Descriptor next{
        open(fmt::format("{}/log.{:x}", folder_, nextZxid_).c_str(), O_RDONLY | O_CLOEXEC)};
    if (next.number() < 0) return false;
    file_ = std::move(next);
    firstZxid_ = nextZxid_;
    offset_ = fileHeaderSize;
    return true;
  }

  /// False once it has come to the zeros that the file is padded with, or to half a record.
  bool readRecords(std::vector<FedChange>& changes) {
    const ssize_t count =
        pread(file_.number(), buffer_.data(), buffer_.size(), static_cast<off_t>(offset_));
    for (std::string_view rest{buffer_.data(),
                               static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
         ;) {
      Jute record{rest};
      const auto checksum = record.number<std::uint64_t>();
      const std::size_t size = recordHeaderSize + Jute{record}.number<std::uint32_t>() + 1;
      if (size > rest.size()) {
        if (count < std::ssize(buffer_)) return false;
        if (size > buffer_.size()) buffer_.resize(2 * buffer_.size());
        return true;
      }
      const std::string_view transaction = record.text();
      if (transaction.empty() || adler32(transaction) != checksum) return false;
      take(Jute{transaction}, changes);
      offset_ += size;
      rest.remove_prefix(size);
    }
  }

  void take(Jute transaction, std::vector<FedChange>& changes) {
    const auto session = transaction.number<std::int64_t>();
    transaction.number<std::int32_t>();  // The client's own number for the call.
    nextZxid_ = transaction.number<std::int64_t>() + 1;
    transaction.number<std::int64_t>();  // The time, to a millisecond.
    const auto type = transaction.number<OpCode>();
    apply(type, transaction, session);
    const bool isExpiry = type == OpCode::CloseSession;
    bool isSequel = false;
    tree_.report(isExpiry ? Removal::Expired : Removal::Released, [&](const Change& change) {
      std::optional<Event> event =
          writer_.eventOf(change, Server::ZooKeeper,
                          change.session != 0 ? workerOf_(change.session) : WorkerId::None);
      if (!event) return;
      if (!isExpiry) event->worker = workerOf_(session);
      changes.push_back({.event = *event, .isSequel = std::exchange(isSequel, true)});
    });
  }

  // A multi that failed is logged too, with an error among its steps.
  void applyAll(Jute multi, std::int64_t session) {
    std::vector<std::pair<OpCode, std::string_view>> steps;
    for (auto left = multi.number<std::int32_t>(); left > 0; --left) {
      const auto type = multi.number<OpCode>();
      if (type == OpCode::Error) return;
      steps.emplace_back(type, multi.text());
    }
    for (const auto& [type, body] : steps) apply(type, Jute{body}, session);
  }

  void apply(OpCode type, Jute body, std::int64_t session) {
    if (type == OpCode::CloseSession) return tree_.endSession(session);
    if (type == OpCode::Multi) return applyAll(body, session);
    const bool creates = wire::creates(type);
    const bool deletes = type == OpCode::Delete || type == OpCode::DeleteContainer;
    if (!creates && !deletes && type != OpCode::SetData) return;
    ZkRequest request{creates   ? ZkVerb::Create
                      : deletes ? ZkVerb::Delete
                                : ZkVerb::Set,
                      pool::String{body.text()}};
    if (!request.path.starts_with(root_)) return;
    if (!deletes) request.data = body.text();
    if (creates) body.skipRights();
    request.isEphemeral =
        creates && type != OpCode::CreateContainer && body.number<std::uint8_t>() != 0;
    tree_.carryOut(request, session);
  }

  std::string folder_;
  ChangeWriter writer_;
  std::function<WorkerId(std::int64_t)> workerOf_;
  std::string root_;
  ZnodeTree tree_;
  Descriptor file_;
  std::size_t offset_ = 0;
  /// Of the open file, and of the transaction that is to come.
  std::int64_t firstZxid_ = 0;
  std::int64_t nextZxid_ = 1;
  std::string buffer_ = std::string(16'384, '\0');
};

}  // namespace

std::unique_ptr<Feed> followZooKeeper(const RunHeader& run, const Address& address,
                                      std::function<WorkerId(std::int64_t session)> workerOf) {
  return std::make_unique<ZooKeeperFeed>(run, address, std::move(workerOf));
}

}  // namespace locklab
