#include "ui/server/entry_card.h"

#include "core/history/names.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr double padding = 10;

QRectF rowOf(const QRectF& box, double top, double height) {
  return {box.left() + padding, box.top() + top, box.width() - 2 * padding, height};
}

QRectF titleRow(const QRectF& box) {
  return box.height() < EntryCard::fullHeight - 20 ? rowOf(box, 0, box.height())
                                                   : rowOf(box, 7, 22);
}

}  // namespace

void EntryCard::paint(const QRectF& box, const Item& entry) {
  const State& state = scene_.state;
  const QColor colour = colourOf(entry.owner());
  const bool owns =
      !scene_.header().hasOneOwner() ? isHeld(entry) : &entry == state[entry.lock].ownersEntry();
  const bool inTrouble = state.has(entry.owner()) &&
                         (state[entry.owner()].health != Health::Running || entry.abandonedAt ||
                          state[entry.owner()].cutFrom != ServerSet::None);
  fillRounded(painter_, box, 7, theme().paper);
  fillRounded(painter_, box, 7,
              withAlpha(colour, (owns ? 0.09 : 0) + 0.12 * scene_.glowOf(entry.createdAt)),
              QPen{colour, owns ? 2.2 : 1.3});

  const auto deadline = state.deadline(entry);
  const Duration left = std::max(deadline.value_or(scene_.at) - scene_.at, Duration{});
  const double share =
      deadline ? toSeconds(left) / toSeconds(std::max<Duration>(state.leaseLength(entry), 1ms)) : 0;
  if (box.height() < fullHeight) {
    const QString health = !inTrouble                                      ? kindOf(entry)
                           : state[entry.owner()].health == Health::Paused ? tr("paused")
                           : state[entry.owner()].health == Health::Dead   ? tr("dead")
                                                                           : tr("cut off");
    paintTitle(titleRow(box), entry, health);
    if (deadline && (inTrouble || scene_.header().lock.rule == OwnerRule::Leases))
      drawGauge(painter_, rowOf(box, box.height() - 4, 2), share, inTrouble ? theme().bad : colour);
    return;
  }

  paintTitle(titleRow(box), entry, kindOf(entry));
  drawLine(painter_, rowOf(box, 30, 17), statusOf(entry),
           {sans(12, inTrouble), inTrouble ? theme().bad : theme().muted});
  QRectF lease = rowOf(box, 46, 16);
  if (!deadline) {
    const bool bound = entry.lease == Lease::Connection;
    drawLine(painter_, lease, bound ? tr("lasts as long as its connection") : tr("never expires"),
             {sans(11), bound ? theme().muted : theme().warn});
    return;
  }
  const QString countdown =
      (entry.lease == Lease::Session ? tr("session %1 s")
       : entry.lease == Lease::Ttl   ? tr("TTL %1 s")
                                     : tr("deadline in %1 s"))
          .arg(toSeconds(left), 0, 'f', state.leaseLength(entry) < 1s ? 2 : 1);
  drawLine(painter_, lease, countdown, {sans(11), theme().muted, Qt::AlignRight});
  lease.setWidth(lease.width() - textWidth(countdown, sans(11)) - 8);
  drawGauge(painter_, lease.adjusted(0, 5.5, 0, -5.5), share, inTrouble ? theme().bad : colour);
}

void EntryCard::paintTitle(const QRectF& row, const Item& entry, const QString& note) {
  QRectF room = row;
  room.setLeft(drawBadge(painter_, {row.left(), row.center().y()}, entry.owner(), 19).right() + 7);
  const QString own = qs(shortName(scene_.record.texts()[entry.name]));
  const std::string_view member = memberIn(scene_.record.texts()[entry.name]);
  const QString name =
      scene_.header().lock.rule == OwnerRule::LowestSequence ? own
      : scene_.header().lock.isForeign()
          ? own + (entry.form == Form::String ? " = " + qs(scene_.record.texts()[entry.content])
                   : member.empty()           ? ""
                                              : qs(memberMark) + qs(member))
      : scene_.header().lock.rule == OwnerRule::Leases ? qs(toText(entry.id.request))
                                                       : own + " = " + qs(toText(entry.id.request));
  const Ink ink{mono(13, true), theme().ink};
  drawLine(painter_, room, name, ink);
  room.setLeft(room.left() + textWidth(name, ink.font) + 6);
  drawIfFits(painter_, room, note, {sans(11), theme().muted, Qt::AlignRight});
}

QString EntryCard::kindOf(const Item& entry) const {
  const LockDesign& lock = scene_.header().lock;
  if (lock.isDatabaseLock())
    return lock.rule == OwnerRule::RowLock ? tr("row lock") : tr("named lock");
  if (lock.rule == OwnerRule::Leases && lock.sharesReads)
    return scene_.record.texts()[entry.name].contains(":read:") ? tr("reader") : tr("writer");
  if (lock.rule == OwnerRule::Leases) return tr("permit");
  if (lock.server != Server::ZooKeeper) return lock.server == Server::Redis ? tr("key") : tr("row");
  return entry.lease == Lease::Session ? tr("ephemeral") : tr("persistent");
}

bool EntryCard::isHeld(const Item& entry) const {
  return scene_.state.has(entry.owner()) &&
         std::ranges::contains(scene_.state[entry.owner()].holds,
                               Hold{entry.lock, entry.id.request.serial});
}

QString EntryCard::statusOf(const Item& entry) const {
  const State& state = scene_.state;
  if (!state.has(entry.owner())) return tr("made outside the lab");
  const WorkerState& owner = state[entry.owner()];
  if (owner.health == Health::Dead) return tr("its worker is dead");
  if (owner.health == Health::Paused) return tr("its worker is paused");
  if (owner.cutFrom != ServerSet::None) return tr("its worker is cut off");
  if (owner.hasAbandoned) return tr("abandoned, with no release");
  if (owner.phase == Phase::Finished || !owner.isCurrent(entry.id.request))
    return tr("left behind");
  if (entry.abandonedAt) return tr("left by an earlier session");
  if (isHeld(entry) && state.permits > 1) return tr("holds a permit");
  if (isHeld(entry) && owner.mode == Mode::Read) return tr("holds the lock, to read");
  if (isHeld(entry))
    return owner.token != 0 ? tr("holds the lock, with token %1").arg(owner.token)
                            : tr("holds the lock");
  if (owner.phase == Phase::Releasing) return tr("being released");
  if (owner.sleep && owner.watched && owner.watched->item == entry.id)
    return tr("its own worker waits on it");
  if (owner.watched && owner.watched->item.number < entry.id.number)
    return tr("watches %1").arg(qs(shortName(scene_.record.texts()[owner.watched->name])));
  if (scene_.header().lock.isForeign()) return tr("its worker waits");
  return &entry == &state[entry.lock].entries.front() ? tr("first, but not yet told")
                                                      : tr("looks for the one ahead");
}

QString EntryCard::describe(const RemovedEntry& removed) {
  const bool expired =
      removed.cause == Removal::Expired || removed.cause == Removal::ExpiredByFault;
  const bool lost =
      removed.cause == Removal::ServerLostIt || removed.cause == Removal::ConnectionDropped;
  if (removed.cause == Removal::Unknown) return tr("gone by %1").arg(qs(momentText(removed.at)));
  return (expired ? tr("expired at %1")
          : lost  ? tr("lost at %1")
                  : tr("deleted at %1"))
      .arg(qs(momentText(removed.at)));
}

void EntryCard::paintRemoved(const QRectF& box, const RemovedEntry& removed) {
  const double opacity = painter_.opacity();
  painter_.setOpacity(opacity * 0.55);
  fillRounded(painter_, box, 7, theme().paper,
              QPen{colourOf(removed.entry.owner()), 1.3, Qt::DashLine});
  if (box.height() >= fullHeight - 20) {
    paintTitle(titleRow(box), removed.entry, kindOf(removed.entry));
    drawLine(painter_, rowOf(box, 30, 17), describe(removed), {sans(12), theme().ink});
  } else if (box.height() >= 20) {
    paintTitle(titleRow(box), removed.entry,
               removed.cause == Removal::Released || removed.cause == Removal::RemovedByFault
                   ? tr("deleted")
               : removed.cause == Removal::Unknown ? tr("gone")
                                                   : tr("expired"));
  }
  painter_.setOpacity(opacity);
}

void EntryCard::paintNode(const QRectF& box, std::int32_t node) {
  const State& state = scene_.state;
  const std::deque<Item>& entries = state.locks.front().entries;
  const auto found = std::ranges::find(entries, redlockNode(node), &Item::server);
  const Item* entry = found == entries.end() ? nullptr : &*found;
  const QColor colour = colourOf(entry != nullptr ? entry->owner() : WorkerId::None);
  fillRounded(painter_, box, 7, entry != nullptr ? withAlpha(colour, 0.09) : theme().paper,
              entry != nullptr ? QPen{colour, 1.6} : QPen{theme().faint, 1.2, Qt::DashLine});
  const QRectF name{box.left(), box.top() + 4, box.width(), 16};
  drawLine(painter_, name, qs(nameOf(redlockNode(node))),
           {sans(10), theme().muted, Qt::AlignHCenter});
  const QRectF foot = name.translated(0, box.height() - 24);
  if (entry == nullptr) {
    const bool forgot = std::ranges::any_of(state.removed, [&](const RemovedEntry& gone) {
      return gone.entry.server == redlockNode(node) && gone.cause == Removal::ServerLostIt;
    });
    return drawLine(painter_, box, forgot ? tr("forgot") : tr("free"),
                    {sans(11, forgot), forgot ? theme().bad : theme().muted, Qt::AlignHCenter});
  }
  drawBadge(painter_, box.center() - QPointF{badgeWidth(entry->owner(), 22) / 2, 2}, entry->owner(),
            22);
  if (const auto deadline = state.deadline(*entry)) {
    drawGauge(painter_, foot.adjusted(6, 6, -6, -5),
              toSeconds(*deadline - scene_.at) / toSeconds(std::max<Duration>(entry->ttl, 1ms)),
              colour);
  } else {
    drawLine(painter_, foot, tr("no TTL"), {sans(10), theme().warn, Qt::AlignHCenter});
  }
}

void EntryCard::paintVacant(const QRectF& box, const QString& text) {
  fillRounded(painter_, box, 7, theme().paper, QPen{theme().faint, 1.2, Qt::DashLine});
  drawParagraph(painter_, box.adjusted(padding, 0, -padding, 0), text,
                {sans(12), theme().muted, Qt::AlignCenter});
}

void EntryCard::paintStock(const QRectF& box) {
  fillRounded(painter_, box, 7, theme().ground, QPen{theme().rule});
  const QRectF row = rowOf(box, 0, box.height());
  drawLine(painter_, row, QString{"stock = %1"}.arg(scene_.state.stock),
           {mono(13, true), theme().ink});
  drawLine(painter_, row, tr("in %1").arg(qs(productName(scene_.scenario().store))),
           {sans(11), theme().muted, Qt::AlignRight});
}

}  // namespace locklab::ui
