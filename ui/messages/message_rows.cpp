#include "ui/messages/message_rows.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/text/describe.h"

namespace locklab::ui {
namespace {

using Type = MessageRow::Type;

constexpr std::size_t largestCast = 5;
constexpr std::size_t usualCast = 3;

std::optional<Type> typeOf(const Event& event) {
  switch (event.kind) {
    case Kind::Called: return isLocal(event.purpose) ? Type::WorkerNote : Type::Request;
    case Kind::Answered:
      if (isLocal(event.purpose)) return {};
      return inDoubt(event.as<Status>()) ? Type::WorkerNote : Type::Reply;
    case Kind::WatchFired: return Type::Notification;
    case Kind::Granted:
    case Kind::TakeBegan:
    case Kind::GaveUp:
    case Kind::Abandoned:
    case Kind::LockLost:
    case Kind::DriverFailed:
    case Kind::WorkBegan:
    case Kind::StartedOver:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::Died:
    case Kind::CutOff:
    case Kind::Delayed:
    case Kind::ClockJumped:
    case Kind::SessionLost:
    case Kind::Disconnected: return Type::WorkerNote;
    case Kind::EntryRemoved:
      if (isOwnRelease(event) || event.as<Removal>() == Removal::Unknown) return {};
      return Type::ServerNote;
    case Kind::FaultFired:
      if (hitsOneWorker(event.as<FaultKind>())) return {};
      return Type::ServerNote;
    default: return {};
  }
}

/// Makes the rows of a stretch of events.
class RowWriter {
 public:
  /// The events will begin with the history's `first`.
  RowWriter(const RunRecord& run, std::span<const WorkerId> cast, std::size_t first)
      : cast_(cast), actors_(cast.size()) {
    const Time before = first < run.history().size() ? run.history()[first].at - 1ns : Time{};
    const auto isInTrouble = [&](WorkerId id) {
      return run.timeline().lane(id).trouble.spanAt(before).last != 0;
    };
    if (first == 0 || std::ranges::none_of(cast, isInTrouble)) return;
    Cursor cursor{run.history()};
    const State& state = cursor.moveTo(before);
    for (const auto& [id, actor] : std::views::zip(cast, actors_))
      actor.cutFrom = state[id].cutFrom;
  }

  void add(const Event& event) {
    const auto place = std::ranges::find(cast_, subjectOf(event));
    if (place == cast_.end()) {
      if (event.kind == Kind::FaultFired && typeOf(event)) append({Type::ServerNote, event});
      return;
    }
    Actor& actor = actors_[place - cast_.begin()];
    if (event.kind == Kind::FaultFired && losesACall(event.as<FaultKind>())) actor.loss = event;
    if (separatesTries(event)) return foldTry(actor, event);
    if (event.kind == Kind::RequestEnded || event.kind == Kind::TakeBegan ||
        event.kind == Kind::GaveUp)
      actor.isPolling = false;
    const auto cutFrom = static_cast<ServerSet>(event.kind == Kind::CutOff ? event.value : 0);
    if ((event.kind == Kind::CutOff || event.kind == Kind::Joined) &&
        std::exchange(actor.cutFrom, cutFrom) == cutFrom)
      return;
    if (const auto type = typeOf(event))
      addRow(actor, {.type = *type,
                     .event = event,
                     .isHeld = type == Type::Request && contains(actor.cutFrom, event.server)});
  }

  std::size_t size() const { return rows_.size(); }
  std::vector<MessageRow> rows() const { return {std::from_range, rows_ | std::views::values}; }

 private:
  struct Actor {
    ServerSet cutFrom{};
    bool isPolling = false;
    /// The rows of the try that it is making, and of the fold that this will join if it is refused.
    std::vector<std::size_t> tried;
    std::optional<std::size_t> fold;
    /// A fault that is to lose its next call of some step, and then that call.
    std::optional<Event> loss;
    std::optional<std::int32_t> lostCall;
  };

  std::size_t append(const MessageRow& row) {
    rows_.emplace_hint(rows_.end(), next_, row);
    return next_++;
  }

  void addRow(Actor& actor, MessageRow row) {
    if (actor.loss) markLoss(actor, row);
    const std::size_t added = append(row);
    if (row.type == Type::Request || (row.type == Type::Reply && !row.isLost)) {
      if (actor.isPolling) actor.tried.push_back(added);
      return;
    }
    // After any news, each poller's tries are counted afresh, so that they stay in sight.
    for (Actor& each : actors_) each.fold.reset();
    if (row.type != Type::ServerNote) actor.isPolling = false;
  }

  static void markLoss(Actor& actor, MessageRow& row) {
    const bool losesTheReply = actor.loss->as<FaultKind>() == FaultKind::LoseReply;
    if (row.type == Type::Request && !actor.lostCall && row.event.step == actor.loss->step) {
      actor.lostCall = row.event.number;
      row.isLost = !losesTheReply;
    } else if (row.event.kind == Kind::Answered && actor.lostCall == row.event.number) {
      if (losesTheReply && row.event.as<Status>() == Status::ConnectionLost)
        row = {Type::Reply, row.event, true};
      actor.loss.reset();
      actor.lostCall.reset();
    }
  }

  // A poller's first try stays as it was made.
  void foldTry(Actor& actor, const Event& slept) {
    const std::vector<std::size_t> tried = std::exchange(actor.tried, {});
    if (!std::exchange(actor.isPolling, true)) return;
    for (const std::size_t row : tried) rows_.erase(row);
    if (!actor.fold) actor.fold = append({Type::Polls, slept});
    ++rows_.at(*actor.fold).polls;
  }

  std::span<const WorkerId> cast_;
  std::vector<Actor> actors_;
  std::map<std::size_t, MessageRow> rows_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<WorkerId> castAt(const Document& run, Time at, Time end) {
  const std::size_t workers = run.timeline().laneCount();
  std::vector<WorkerId> cast;
  const auto add = [&](WorkerId worker) {
    if (indexOf(worker) < workers && cast.size() < largestCast &&
        !std::ranges::contains(cast, worker))
      cast.push_back(worker);
  };
  if (const std::vector<Finding> findings =
          workers > largestCast ? run.findings() : std::vector<Finding>{};
      !findings.empty() && findings.front().at <= end) {
    const auto after = std::ranges::upper_bound(findings, at, {}, &Finding::at);
    const Finding& chosen = after == findings.begin() ? *after : after[-1];
    std::ranges::for_each(chosen.cause.blames, add);
    std::ranges::for_each(chosen.workers, add);
  }
  if (cast.empty()) {
    for (std::size_t i = 0; i < (workers > largestCast ? usualCast : workers); ++i)
      add(workerAt(i));
  }
  std::ranges::sort(cast);
  return cast;
}

std::vector<MessageRow> messagesUntil(const RunRecord& run, std::span<const WorkerId> cast, Time at,
                                      std::size_t most, std::size_t longestLookBack) {
  const History& history = run.history();
  const std::size_t end = history.countUntil(at);
  // The more workers there are, the fewer of the events are the cast's.
  const std::size_t usualLookBack = std::max<std::size_t>(2048, 48 * run.timeline().laneCount());
  for (std::size_t back = std::min(usualLookBack, longestLookBack);;
       back = std::min(4 * back, longestLookBack)) {
    const std::size_t first = end - std::min(end, back);
    RowWriter writer{run, cast, first};
    for (std::size_t i = first; i < end; ++i) writer.add(history[i]);
    // The first rows may belong to a fold that began before them.
    if (writer.size() < 2 * most + 20 && back < std::min(end, longestLookBack)) continue;
    std::vector<MessageRow> rows = writer.rows();
    rows.erase(rows.begin(), rows.end() - std::ssize(rows | std::views::take(most)));
    return rows;
  }
}

std::vector<MessageRow> messagesBetween(const RunRecord& run, std::span<const WorkerId> cast,
                                        Time from, Time to, std::size_t most) {
  const History& history = run.history();
  const std::size_t first = history.countUntil(from - 1ns);
  const std::size_t end = history.countUntil(to);
  RowWriter writer{run, cast, first};
  for (std::size_t i = first; i < end && writer.size() < 2 * most; ++i) writer.add(history[i]);
  return {std::from_range, writer.rows() | std::views::take(most)};
}

}  // namespace locklab::ui
