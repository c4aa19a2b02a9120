#include "ui/form/summary.h"

#include "core/scenario/keys.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostTablesListed = 4;

}  // namespace

QString Summary::of(FaultKind kind) {
  const std::array names{tr("kill"),       tr("pause"),        tr("expire"),       tr("expiry off"),
                         tr("expiry on"),  tr("resume"),       tr("kill process"), tr("partition"),
                         tr("delay"),      tr("lose request"), tr("lose reply"),   tr("disconnect"),
                         tr("clock jump"), tr("restart"),      tr("cut replica"),  tr("failover"),
                         tr("remove"),     tr("abandon")};
  static_assert(names.size() == faultNames.size());
  return names[static_cast<std::size_t>(kind)];
}

// A recording keeps this in English.
QString Summary::ofServers(const std::string& servers) {
  return qs(servers).replace("private ", tr("private ")).replace("simulated", tr("simulated"));
}

QStringList Summary::of(const Fault& fault) {
  QString what = of(*fault.kind);
  if (fault.worker == WorkerId::Holder) {
    what = tr("%1 the holder").arg(what);
  } else if (fault.worker != WorkerId::None) {
    what = tr("%1 worker %2").arg(what).arg(number(fault.worker));
  }
  if (fault.server) what += ' ' + qs(nameOf(*fault.server));
  if (fault.by) what = tr("%1 by %2").arg(what, qs(textOf(fault, "fault.by")));
  QString when = fault.at       ? tr("at %1").arg(qs(toText(*fault.at)))
                 : fault.before ? tr("before %1").arg(qs(nameOf(*fault.before)))
                                : tr("after %1").arg(qs(nameOf(*fault.after)));
  if (fault.command) when += ' ' + qs(*fault.command);
  if (fault.nth) when = tr("%1 no. %2").arg(when).arg(*fault.nth);
  if (fault.lasts) when = tr("%1, for %2").arg(when, qs(toText(*fault.lasts)));
  if (!fault.from) return {what, when};
  return {what, tr("from %1").arg(qs(textOf(fault, "fault.from"))), when};
}

QStringList Summary::of(const WorkerException& worker) {
  QStringList parts{tr("worker %1").arg(number(worker.id))};
  for (const Key<WorkerException>& key : keysOf<WorkerException>().subspan(1)) {
    if (const auto text = key.print(worker))
      parts << qs(key.name).section('.', 1) + ' ' + qs(*text);
  }
  return parts;
}

QStringList Summary::of(const Scenario& scenario, const LockDesign& lock) {
  const std::string_view lease =
      lock.server == Server::ZooKeeper                                           ? "lock.session"
      : lock.server && !lock.isDatabaseLock() && lock.rule != OwnerRule::Counter ? "lock.ttl"
                                                                                 : "";
  QStringList parts;
  for (const Key<Scenario>& key : keysOf<Scenario>()) {
    const auto text = key.print(scenario);
    const bool always = key.name == "stock" || key.name == "workers.count" ||
                        key.name == "workers.work" || key.name == lease;
    if (!text || key.isText || (!always && text == key.print(Scenario{}))) continue;
    parts << qs(key.name) + " = " + qs(*text);
  }
  const auto list = [&](const auto& tables) {
    for (std::size_t i = 0; i < std::min(tables.size(), mostTablesListed); ++i)
      parts << of(tables[i]).join(", ");
    if (tables.size() > mostTablesListed)
      parts << tr("and %1 more").arg(tables.size() - mostTablesListed);
  };
  list(scenario.exceptions);
  list(scenario.faults);
  return parts;
}

}  // namespace locklab::ui
