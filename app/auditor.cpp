#include "app/auditor.h"

#include "app/engines.h"
#include "app/terminal.h"
#include "backends/sim/explore.h"
#include "backends/system/parallel.h"
#include "core/recipes/catalogue.h"

namespace locklab {

std::vector<AuditRow> runAudit(const Scenario& lock, const NamedServers& servers, bool simulated,
                               const std::function<void(double)>& onProgress) {
  // A library's rows spend most of their time waiting for it to start, or to reconnect.
  const std::size_t threads = recipeOf(lock).lock.isDriven() ? 3 : 1;
  std::vector<AuditRow> rows =
      planAudit(lock, playerOn(servers, simulated), [&] { onProgress(0); });
  const auto makeJob = [&] {
    return [&, player = playerOn(servers, simulated)](std::size_t index,
                                                      const std::atomic<bool>& isCancelled) {
      playRow(rows[index], player, explore, [&] {
        if (isCancelled) throw Interrupted{};
      });
    };
  };
  doSideBySide(rows.size(), threads, makeJob, onProgress);
  return rows;
}

}  // namespace locklab
