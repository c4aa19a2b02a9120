#pragma once

#include "core/study/overseer.h"
#include "core/study/search.h"

/// A fixed battery of runs that shows what a lock survives.
namespace locklab {

struct AuditRow {
  enum class Check : std::uint8_t {
    Contention,
    GivesUp,
    HolderKilled,
    WaiterKilled,
    WaiterExpired,
    LoseRequest,
    LoseReply,
    HolderPaused,
    LateGrant,
    AllOrders
  };
  enum class Outcome : std::uint8_t { Ok, Slow, Error, Violated, Inherent, Unknown };

  Check check{};
  Scenario scenario;
  /// The call that is lost or answered late, if there is one.
  std::string call{};
  Outcome outcome{};
  /// A sentence on what happened.
  Message detail{};
  /// Nothing if a script failed.
  std::optional<Report> report{};
};

constexpr std::string_view nameOf(AuditRow::Check check) {
  constexpr std::array names{"contention",     "gives-up",     "holder-killed", "waiter-killed",
                             "waiter-expired", "lose-request", "lose-reply",    "holder-paused",
                             "late-grant",     "all-orders"};
  return names[static_cast<std::size_t>(check)];
}
constexpr std::string_view nameOf(AuditRow::Outcome outcome) {
  constexpr std::array names{"ok", "slow", "error", "violated", "inherent", "unknown"};
  return names[static_cast<std::size_t>(outcome)];
}

/// The rows for a lock, with no outcomes yet. It plays one run, to find the lock's calls. Of `lock`
/// it uses only the recipe, script or driver. `check` cancels by throwing.
/// Both throw InputError for a script that fails with no fault, and SystemError.
std::vector<AuditRow> planAudit(const Scenario& lock, const Player& player,
                                const std::function<void()>& check);
void playRow(AuditRow& row, const Player& player, const Searcher& searcher,
             const std::function<void()>& check);

// audit_text.cpp
std::string toText(std::span<const AuditRow> rows);
std::string toJson(std::span<const AuditRow> rows);
std::string toCsv(std::span<const AuditRow> rows);
/// A page by itself, from which each row's scenario can be saved.
std::string toHtml(std::span<const AuditRow> rows);
/// For the row's scenario, such as "07-my_lock-lose-reply.toml".
std::string fileNameOf(std::span<const AuditRow> rows, std::size_t index);

}  // namespace locklab
