#include "ui/window/status_line.h"

#include "ui/form/summary.h"
#include "ui/style/text.h"

namespace locklab::ui {

QString StatusLine::mode(const Session& session, const Stage& stage) {
  if (session.status() == Session::Status::Starting) return tr("STARTING");
  if (session.status() == Session::Status::Opening) return tr("OPENING");
  if (!session.isIdle()) return stage.record().isSimulated() ? tr("● SIM") : tr("● LIVE");
  return stage.record().history().size() > 0 ? tr("REPLAY") : tr("READY");
}

QString StatusLine::text(const Session& session, const Stage& stage) {
  const Document& record = stage.record();
  if (record.isJepsen()) return tr("A Jepsen history, judged against a mutex with no owner.");
  if (session.status() == Session::Status::Starting) return tr("Starting the servers and workers…");
  if (record.history().size() == 0) return tr("Servers start when a run needs them.");

  const Scenario& scenario = record.header().scenario;
  const std::string& library = record.analysis().drivers().library();
  QStringList parts{tr("Servers: %1").arg(Summary::ofServers(record.header().servers))};
  parts
      << (!library.empty()                  ? qs(library)
          : record.header().lock.isDriven() ? tr("workers in drivers")
          : scenario.processes == 0
              ? tr("workers in threads")
              : tr("worker processes: %1").arg(std::min(scenario.processes, scenario.workerCount)));
  if (const auto granted = record.history().latest().grantedSession())
    parts << tr("session timeout granted: %1").arg(rough(*granted));
  parts << tr("%L1 events").arg(record.history().size());
  if (record.isSimulated() && session.takesFaults() &&
      stage.playhead().time() < stage.playhead().end())
    parts << tr("a fault here forks the run");
  if (record.history().latest().ending == Ending::CutShort)
    parts << tr("this recording was cut short");
  if (stage.playhead().isLive() && !stage.playhead().isFollowing()) {
    parts << (record.isSimulated() ? tr("time moves with the playhead")
                                   : tr("playback is behind the live run, which goes on"));
  }
  return parts.join("  ·  ");
}

}  // namespace locklab::ui
