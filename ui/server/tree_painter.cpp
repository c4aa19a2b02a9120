#include "ui/server/tree_painter.h"

#include <ranges>

#include "core/history/names.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {

QString TreePainter::heading(const RunHeader& header) {
  const Server server = productOf(header.lock.server.value_or(header.scenario.store));
  return server == Server::ZooKeeper ? tr("Znodes")
         : server == Server::Redis   ? tr("Keys")
                                     : tr("Tables");
}

QString TreePainter::caveat(const RunHeader& header) {
  return header.isSampled ? tr("Sampled: what came and went between two looks is missing")
                          : QString{};
}

QString TreePainter::labelOf(const TreeRow& row) const {
  if (row.name.empty()) {
    if (row.server == Server::Redis && lockPrefixOf(scene_.header()).empty()) return "Redis";
    const std::string& runId = scene_.header().runId;
    const QString prefix = qs(prefixOn(row.server, runId.empty() ? "…" : runId));
    return nodeNumber(row.server) > 0 ? qs(nameOf(row.server)) + ' ' + prefix : prefix;
  }
  if (const std::string_view key = keyIn(row.name); key != row.name)
    return qs(row.name.substr(key.size() + memberMark.size()));
  return qs(row.server == Server::ZooKeeper ? row.name.substr(row.name.rfind('/') + 1) : row.name);
}

QString TreePainter::contentOf(const TreeRow& row) const {
  if (row.item != nullptr) return scene_.record.textOf(row.item->content);
  return row.name == stockName ? QString::number(scene_.state.stock) : QString{};
}

QString TreePainter::kindOf(const TreeRow& row) const {
  if (row.name.empty()) return tr("the run's names on %1").arg(qs(productName(row.server)));
  if (row.item == nullptr) return row.name == stockName ? tr("the stock") : QString{};
  switch (row.item->form) {
    case Form::String: return tr("string");
    case Form::HashField: return tr("field of a hash");
    case Form::SetMember: return tr("member of a set");
    case Form::SortedSetMember: return tr("member of a sorted set");
    case Form::List: return tr("list");
    case Form::Row: return tr("row");
    case Form::DatabaseLock: return tr("lock of a connection");
    case Form::Znode: break;
  }
  return row.item->lease == Lease::Session ? tr("ephemeral znode") : tr("persistent znode");
}

QString TreePainter::leaseOf(const Item& item) const {
  const std::optional<Time> deadline = scene_.state.deadline(item);
  if (!deadline) return {};
  return (item.lease == Lease::Session ? tr("session %1 s")
          : item.lease == Lease::Ttl   ? tr("TTL %1 s")
                                       : tr("deadline in %1 s"))
      .arg(toSeconds(std::max(*deadline - scene_.at, Duration{})), 0, 'f', 1);
}

void TreePainter::paintRows(const QRectF& box, std::span<const TreeRow> rows,
                            const TreeRow* chosen) {
  const auto room = static_cast<std::size_t>(std::max(1.0, box.height() / rowHeight));
  const std::size_t shown = rows.size() <= room ? rows.size() : room - 1;
  QRectF line{box.topLeft(), QSizeF{box.width(), rowHeight}};
  for (const TreeRow& row : rows.first(shown)) {
    const double glow = row.item != nullptr ? scene_.glowOf(row.item->createdAt) : 0;
    if (&row == chosen) {
      fillRounded(painter_, line.adjusted(1, 1, -1, -1), 5, withAlpha(theme().accent, 0.1),
                  QPen{theme().accent});
    } else if (row.item != nullptr && glow > 0) {
      fillRounded(painter_, line, 5, withAlpha(colourOf(row.item->owner()), 0.16 * glow));
    }
    paintRow(line, row);
    line.translate(0, rowHeight);
  }
  if (shown < rows.size())
    drawLine(painter_, line.adjusted(2 * indent, 0, 0, 0),
             tr("and %L1 more").arg(rows.size() - shown), {sans(12), theme().muted});
}

// What follows the name is left out where it does not fit, the last first.
void TreePainter::paintRow(QRectF box, const TreeRow& row) {
  box.adjust(4 + row.depth * indent, 0, -6, 0);
  if (row.children > 0)
    drawLine(painter_, box, row.isFolded ? "▸" : "▾", {sans(12), theme().muted});
  box.setLeft(box.left() + indent - 2);
  if (row.item != nullptr && scene_.state.has(row.item->owner()))
    box.setLeft(drawBadge(painter_, {box.left(), box.center().y()}, row.item->owner(), 17).right() +
                5);
  const auto append = [&](const QString& text, const Ink& ink) {
    if (!text.isEmpty() && drawIfFits(painter_, box, text, ink))
      box.setLeft(box.left() + textWidth(text, ink.font) + 9);
  };
  const QString label = labelOf(row);
  const Ink ink{
      mono(12, row.item != nullptr && row.item == scene_.state[row.item->lock].ownersEntry()),
      row.name.empty() ? theme().muted : theme().ink};
  drawLine(painter_, box, label, ink);
  box.setLeft(box.left() + textWidth(label, ink.font) + 7);
  if (const QString content = contentOf(row); !content.isEmpty())
    append("= " + content, {mono(12), theme().accent});
  if (row.isFolded) append(tr("%L1 below").arg(row.children), {sans(11), theme().muted});
  if (row.item != nullptr) append(leaseOf(*row.item), {sans(11), theme().muted});
  const std::vector<WorkerId> watchers = watchersOf(row, scene_);
  if (!watchers.empty())
    append(watchers.size() == 1 ? tr("watched by worker %1").arg(number(watchers[0]))
                                : tr("watched by %L1 workers").arg(watchers.size()),
           {sans(11), theme().warn});
}

void TreePainter::paintDetails(const QRectF& box, const TreeRow& row) {
  constexpr std::size_t mostWatchersNamed = 8;
  const std::vector<WorkerId> watchers = watchersOf(row, scene_);
  QStringList named;
  for (const WorkerId worker : watchers | std::views::take(mostWatchersNamed))
    named << QString::number(number(worker));
  QList<std::pair<QString, QString>> facts{{tr("Kind"), kindOf(row)}, {tr("Data"), contentOf(row)}};
  if (const Item* item = row.item) {
    const QString lease = leaseOf(*item);
    facts.append(
        {{tr("Owner"), scene_.state.has(item->owner()) ? tr("worker %1, request %2")
                                                             .arg(number(item->owner()))
                                                             .arg(qs(toText(item->id.request)))
                                                       : QString{}},
         {tr("Version"), item->form == Form::Znode ? QString::number(item->version) : QString{}},
         {tr("Lasts"), !lease.isEmpty()             ? lease
                       : item->lease == Lease::None ? tr("until it is deleted")
                                                    : tr("as long as its connection")},
         {tr("Watchers"), watchers.empty() ? tr("none")
                          : watchers.size() > mostWatchersNamed
                              ? tr("%L1 workers").arg(watchers.size())
                              : (watchers.size() == 1 ? tr("worker %1") : tr("workers %1"))
                                    .arg(named.join(", "))}});
  }
  if (row.children > 0) facts.append({tr("Below it"), QString::number(row.children)});

  fillRounded(painter_, box, 7, theme().ground);
  QRectF line{box.left() + 10, box.top() + 6, box.width() - 20, 20};
  drawLine(painter_, line, labelOf(row), {mono(12, true), theme().ink});
  for (const auto& [name, value] : facts) {
    if (value.isEmpty() || line.bottom() + 18 > box.bottom()) continue;
    line.translate(0, 18);
    drawLine(painter_, line, name, {sans(11), theme().muted});
    drawLine(painter_, line.adjusted(66, 0, 0, 0), value, {sans(12), theme().ink});
  }
}

}  // namespace locklab::ui
