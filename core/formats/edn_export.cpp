// An acquire returns at its grant, and a release is invoked where the hold ends. So two holds
// overlap exactly when two more acquires have returned than releases have been invoked, which no
// order can explain. Otherwise those two moments of each hold are an order that does.

#include <utility>

#include "core/formats/export_support.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

/// A hold that ended by death, and the last moment at which it certainly stood.
struct LostHold {
  Time certainUntil;
  WorkerId worker;
  /// The index of the Died event.
  std::size_t death;
};

// A death is learnt late, and a grant in between proves nothing. So its release is invoked early.
std::vector<LostHold> findLostHolds(const History& history, Stage stage) {
  std::vector<LostHold> lost;
  std::vector<Time> heldSince(history.latest().workers.size());
  std::vector<std::int32_t> depths(heldSince.size());
  for (std::size_t i = 0; i < history.size(); ++i) {
    stage.reach(i);
    const Event event = history[i];
    if (indexOf(event.worker) >= depths.size()) continue;
    std::int32_t& depth = depths[indexOf(event.worker)];
    if (event.kind == Kind::Granted && depth++ == 0) heldSince[indexOf(event.worker)] = event.at;
    if (endsAHold(event) && depth > 0) --depth;
    if (dropsHolds(event.kind) && std::exchange(depth, 0) > 0 && event.kind == Kind::Died)
      lost.push_back({std::max(event.since(), heldSince[indexOf(event.worker)]), event.worker, i});
  }
  std::ranges::sort(lost, {},
                    [](const LostHold& hold) { return std::pair{hold.certainUntil, hold.death}; });
  return lost;
}

/// Follows the workers from the run's start, and writes entries once the interval has begun.
class EdnWriter {
 public:
  EdnWriter(TextOutput& output, std::size_t workers) : output_(output), clients_(workers) {
    for (std::size_t i = 0; i < workers; ++i) clients_[i].process = number(workerAt(i));
  }

  void begin(Time at) {
    begun_ = true;
    for (Client& client : clients_) {
      // Its hold was over before the interval.
      if (client.doing == Doing::Releasing) client.doing = Doing::Nothing;
      if (client.doing != Doing::Nothing) write(client, "invoke", "acquire", at);
      if (client.doing == Doing::Holding) write(client, "ok", "acquire", at);
    }
  }

  void add(const Event& event) {
    if (indexOf(event.worker) >= clients_.size()) return;
    Client& client = clients_[indexOf(event.worker)];
    switch (event.kind) {
      case Kind::StartedOver:
      case Kind::RequestBegan: beginAcquire(client, event.at); break;
      case Kind::Granted:
        // A worker never conflicts with itself, so a re-entry is no operation.
        if (client.depth++ > 0) break;
        beginAcquire(client, event.at);
        write(client, "ok", "acquire", event.at);
        client.doing = Doing::Holding;
        break;
      case Kind::LockLost:
      case Kind::ReleaseBegan:
        if (!endsAHold(event)) break;
        if (client.depth == 1) endHold(event.worker, event.at);
        client.depth = std::max(client.depth - 1, 0);
        break;
      case Kind::RequestEnded: complete(client, "fail", event.at); break;
      case Kind::Abandoned:
      case Kind::Died:
        client.depth = 0;
        endHold(event.worker, event.at);
        abandon(client, event.at);
        break;
      default: break;
    }
  }

  void endHold(WorkerId worker, Time at) {
    Client& client = clients_[indexOf(worker)];
    if (client.doing != Doing::Holding) return;
    write(client, "invoke", "release", at);
    client.doing = Doing::Releasing;
  }

  void end(Time at) {
    for (Client& client : clients_) abandon(client, at);
  }

 private:
  enum class Doing : std::uint8_t { Nothing, Acquiring, Holding, Releasing };
  struct Client {
    std::int64_t process = 0;
    Doing doing = Doing::Nothing;
    std::int32_t depth = 0;
  };

  void beginAcquire(Client& client, Time at) {
    if (client.doing == Doing::Acquiring || client.doing == Doing::Holding) return;
    complete(client, "fail", at);
    write(client, "invoke", "acquire", at);
    client.doing = Doing::Acquiring;
  }

  // A release is always ok: the hold is over, whatever the server made of it.
  void complete(Client& client, std::string_view acquireType, Time at) {
    if (client.doing == Doing::Holding) return;
    if (client.doing == Doing::Acquiring) write(client, acquireType, "acquire", at);
    if (client.doing == Doing::Releasing) write(client, "ok", "release", at);
    client.doing = Doing::Nothing;
  }

  void abandon(Client& client, Time at) {
    const bool inDoubt = client.doing == Doing::Acquiring;
    complete(client, "info", at);
    if (inDoubt) client.process += std::ssize(clients_);
  }

  void write(const Client& client, std::string_view type, std::string_view f, Time at) {
    if (!begun_) return;
    output_.print("{{:type :{}, :f :{}, :process {}, :time {}, :index {}}}\n", type, f,
                  client.process, at.count(), index_++);
  }

  TextOutput& output_;
  std::vector<Client> clients_;
  bool begun_ = false;
  std::int64_t index_ = 0;
};

void checkIsAMutex(const RunHeader& run) {
  if (run.scenario.hasReaders())
    throw InputError(
        Error::tr("A Jepsen mutex cannot hold readers, which may share the lock. Export this run "
                  "as .csv or .json."));
  if (run.scenario.permits > 1)
    throw InputError(
        Error::tr("A Jepsen mutex cannot hold {} permits. Export this run as .csv or .json.",
                  run.scenario.permits));
  if (run.lockNames.size() > 1)
    throw InputError(
        Error::tr("A Jepsen mutex is one lock, and this run has {}. Export it as .csv or .json.",
                  run.lockNames.size()));
}

void writeEntries(const History& history, const Excerpt& excerpt, TextOutput& output,
                  const Progress& progress) {
  const std::vector<LostHold> lost = findLostHolds(history, {progress, history.size(), 0, 0.2});
  EdnWriter writer{output, history.latest().workers.size()};
  auto nextLost = lost.begin();
  const auto endLostHolds = [&](Time before, std::size_t nextEvent) {
    for (; nextLost != lost.end() && nextLost->certainUntil < before; ++nextLost) {
      if (nextLost->death >= nextEvent) writer.endHold(nextLost->worker, nextLost->certainUntil);
    }
  };
  Stage stage{progress, excerpt.end, 0.2, 1};
  const auto play = [&](std::size_t first, std::size_t end, Time until) {
    for (std::size_t i = first; i < end; ++i) {
      stage.reach(i);
      endLostHolds(history[i].at, i);
      writer.add(history[i]);
    }
    endLostHolds(until, end);
  };

  play(0, excerpt.first, excerpt.from);
  writer.begin(excerpt.from);
  play(excerpt.first, excerpt.end, excerpt.to);
  writer.end(excerpt.to);
}

}  // namespace

void writeEdn(const RunRecord& record, Interval interval, std::ostream& out,
              const Progress& progress) {
  checkIsAMutex(record.header());
  const Excerpt excerpt{record.history(), interval};
  TextOutput output{out};
  output.print("[\n");
  if (record.header().lock.rule != OwnerRule::NoLock && !excerpt.empty()) {
    writeEntries(record.history(), excerpt, output, progress);
  }
  output.print("]\n");
  output.flush();
  if (progress) progress(1);
}

}  // namespace locklab
