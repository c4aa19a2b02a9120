#include "ui/network/network_painter.h"

#include "ui/messages/message_rows.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

using Role = NetworkLayout::Role;

/// How far along a link its cut is drawn.
constexpr double cutShare = 0.45;
constexpr std::size_t mostMessages = 24;
constexpr std::size_t longestLookBack = 4'000;

}  // namespace

void NetworkPainter::paint() {
  for (const NetworkLayout::Link& link : layout_.links) {
    const WorkerState& worker = scene_.state[link.worker];
    paintLink(link.line,
              worker.health == Health::Dead ? theme().rule : withAlpha(colourOf(link.worker), 0.55),
              scene_.at > 0s && (contains(worker.cutFrom, link.server) ||
                                 scene_.timeline().isDown(link.server, scene_.at)));
  }
  if (layout_.replication)
    paintLink(*layout_.replication, theme().faint, layout_.replicaCutAt.has_value());
  if (!scene_.state.ending) paintMessages();
  for (const auto& [worker, box] : layout_.workers)
    paintBox(box, scene_.record.laneName(worker), captionOf(worker), worker);
  for (const NetworkLayout::ServerBox& server : layout_.servers) paintServer(server);
}

void NetworkPainter::paintLink(const QLineF& line, const QColor& colour, bool isCut) {
  painter_.setPen(isCut ? QPen{withAlpha(theme().bad, 0.6), 1.3, Qt::DashLine} : QPen{colour, 1.6});
  painter_.drawLine(line);
  if (isCut) drawCross(painter_, line.pointAt(cutShare), 4.5, theme().bad);
}

// A message takes microseconds, so it is drawn on its way for as long as a change stays lit. A
// request with no answer yet then rests where it has got to.
void NetworkPainter::paintMessages() {
  using Type = MessageRow::Type;
  const std::vector<MessageRow> rows =
      messagesUntil(scene_.record, castAt(scene_.record, scene_.at, scene_.end), scene_.at,
                    mostMessages, longestLookBack);
  for (const MessageRow& row : rows) {
    const Event& event = row.event;
    const bool isRequest = row.type == Type::Request;
    if (scene_.at == 0s ||
        (!isRequest && row.type != Type::Reply && row.type != Type::Notification))
      continue;
    const bool isOpen = isRequest && std::ranges::none_of(rows, [&](const MessageRow& other) {
                          return other.event.kind == Kind::Answered &&
                                 other.event.worker == event.worker &&
                                 other.event.number == event.number;
                        });
    const double glow = scene_.glowOf(event.at);
    if (glow == 0 && !isOpen) continue;
    const auto link = std::ranges::find_if(layout_.links, [&](const NetworkLayout::Link& each) {
      const bool isToTheStock =
          isOfTheSale(event) && scene_.header().lock.rule != OwnerRule::RowLock;
      return each.worker == event.worker && (each.role == Role::Stock) == isToTheStock &&
             each.server == event.server;
    });
    if (link == layout_.links.end()) continue;
    const double travelled =
        std::min(0.15 + 0.8 * (1 - glow), row.isLost || row.isHeld ? cutShare - 0.07 : 1.0);
    const QColor colour = row.type == Type::Notification ? theme().flash : colourOf(event.worker);
    painter_.setPen(QPen{colour, 1.6});
    painter_.setBrush(isRequest ? colour : theme().paper);
    painter_.drawEllipse(link->line.pointAt(isRequest ? travelled : 1 - travelled), 4, 4);
  }
}

NetworkPainter::Caption NetworkPainter::captionOf(WorkerId id) const {
  const WorkerState& worker = scene_.state[id];
  if (worker.health == Health::Dead) return {tr("dead"), true};
  if (worker.health == Health::Paused) return {tr("paused"), true};
  if (worker.phase == Phase::Holding) {
    const QString holds = scene_.state.permits > 1    ? tr("holds a permit")
                          : worker.mode == Mode::Read ? tr("holds, to read")
                                                      : tr("holds the lock");
    return {holds, scene_.state[worker.lock].isOverfull(scene_.state.permits)};
  }
  const Duration latency =
      worker.latencyUs ? 1us * *worker.latencyUs : scene_.scenario().workloadOf(id).latency;
  if (latency > 0s) return {tr("%1 away").arg(rough(latency))};
  return {worker.phase == Phase::Waiting    ? tr("waits")
          : worker.phase == Phase::Finished ? tr("done")
                                            : QString{}};
}

void NetworkPainter::paintServer(const NetworkLayout::ServerBox& server) {
  const State& state = scene_.state;
  if (server.role == Role::Stock)
    return paintBox(server.box, tr("Stock"), {QString::number(state.stock)}, {});
  const bool isReplica = server.role == Role::Replica;
  const QString name = isReplica ? tr("Replica")
                                 : qs(nodeNumber(server.server) > 0 ? nameOf(server.server)
                                                                    : productName(server.server));
  if (layout_.failoverAt && !isReplica) return paintBox(server.box, name, {tr("dead"), true}, {});

  if (!isReplica && scene_.timeline().isDown(server.server, scene_.at))
    return paintBox(server.box, name, {tr("down"), true}, {});

  auto entries = state.entries();
  const auto entry = std::ranges::find(entries, server.server, &Item::server);
  WorkerId owner = entry == entries.end() ? WorkerId::None : entry->owner();
  // A replica that has been cut off keeps what it had.
  if (isReplica && layout_.replicaCutAt && !layout_.failoverAt)
    owner = static_cast<WorkerId>(
        scene_.timeline().strips().front().owner.spanAt(*layout_.replicaCutAt).last);
  const bool hasRestarted =
      std::ranges::any_of(scene_.timeline().faults(), [&](const Event& fault) {
        return fault.at <= scene_.at && fault.as<FaultKind>() == FaultKind::RestartServer &&
               faultIn(fault).server == server.server;
      });
  const Caption caption = isReplica && layout_.failoverAt ? Caption{tr("primary")}
                          : hasRestarted && !isReplica    ? Caption{tr("restarted"), true}
                          : state.has(owner)              ? Caption{tr("locked")}
                                                          : Caption{tr("free")};
  paintBox(server.box, name, caption, state.has(owner) ? owner : WorkerId::None);
}

void NetworkPainter::paintBox(const QRectF& box, const QString& name, const Caption& caption,
                              WorkerId marked) {
  const QColor edge = caption.isBad              ? theme().bad
                      : marked != WorkerId::None ? colourOf(marked)
                                                 : theme().faint;
  fillRounded(painter_, box, 6, caption.isBad ? theme().badWash : theme().paper, QPen{edge, 1.3});
  QRectF inside = box.adjusted(6, 0, -3, 0);
  if (marked != WorkerId::None)
    inside.setLeft(drawBadge(painter_, {inside.left(), inside.center().y()}, marked, 17).right() +
                   4);
  const Ink ink{sans(11), caption.isBad ? theme().bad : theme().muted};
  const bool hasTwoLines = box.height() >= 30 && !caption.text.isEmpty();
  drawIfFits(painter_, inside.translated(0, hasTwoLines ? -7.5 : 0), name,
             {sans(12, true), theme().ink});
  if (hasTwoLines && !drawIfFits(painter_, inside.translated(0, 7.5), caption.text, ink))
    drawIfFits(painter_, inside.translated(0, 7.5), caption.text.section(' ', 0, 0), ink);
}

}  // namespace locklab::ui
