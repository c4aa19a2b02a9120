#include "ui/server/tree_view.h"

#include <QMouseEvent>
#include <QPushButton>

#include "core/run/validate.h"
#include "ui/server/tree_painter.h"
#include "ui/style/paint.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

constexpr double detailsWidth = 250;

bool isForTheTree(int key) {
  return key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Delete;
}

}  // namespace

TreeView::TreeView(Stage& stage, Session& session)
    : stage_(stage), session_(session), delete_(makeButton(tr("Delete"), "deleteEntry", "link")) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setObjectName("tree");
  setFocusPolicy(Qt::StrongFocus);
  delete_->setToolTip(
      tr("Delete the lock of the chosen name's worker by hand, while a run goes on"));
  connect(delete_, &QPushButton::clicked, this, [this] {
    if (const auto fault = removal()) session_.inject(*fault);
  });
  connect(&stage, &Stage::changed, this, &TreeView::refresh);
  connect(&session, &Session::statusChanged, this, &TreeView::refresh);
}

void TreeView::refresh() {
  if (!isVisible()) return;
  delete_->setEnabled(removal().has_value());
  update();
}

std::optional<Fault> TreeView::removal() const {
  if (!chosen_ || !session_.takesFaults()) return {};
  const State& state = session_.faultTarget();
  for (const Item& entry : state.entries()) {
    if (entry.server != chosen_->server || stage_.record().texts()[entry.name] != chosen_->name)
      continue;
    Fault fault{FaultKind::Remove, entry.owner()};
    if (state.has(entry.owner()) && canApply(fault, stage_.record().header().scenario))
      return fault;
  }
  return {};
}

std::ptrdiff_t TreeView::rowsInSight() const {
  return std::max<std::ptrdiff_t>(2,
                                  static_cast<std::ptrdiff_t>(height() / TreePainter::rowHeight));
}

const TreeRow* TreeView::chosenIn(std::span<const TreeRow> rows) const {
  const auto found = std::ranges::find_if(rows, [this](const TreeRow& row) {
    return chosen_ && row.server == chosen_->server && row.name == chosen_->name;
  });
  return found == rows.end() ? nullptr : &*found;
}

void TreeView::choose(std::span<const TreeRow> rows, std::ptrdiff_t row) {
  row = std::clamp<std::ptrdiff_t>(row, 0, std::ssize(rows) - 1);
  chosen_ = rows[row].path();
  firstRow_ = std::clamp(firstRow_, row + 2 - rowsInSight(), row);
  refresh();
}

// The window's own uses of these keys would otherwise come first.
bool TreeView::event(QEvent* event) {
  if (event->type() == QEvent::Show) refresh();
  if (event->type() != QEvent::ShortcutOverride ||
      !isForTheTree(static_cast<QKeyEvent*>(event)->key()))
    return QWidget::event(event);
  event->accept();
  return true;
}

void TreeView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.fillRect(rect(), theme().paper);
  painter.setRenderHint(QPainter::Antialiasing);
  const Scene scene = stage_.scene();
  const std::vector<TreeRow> rows = treeAt(scene, folded_);
  firstRow_ = std::max<std::ptrdiff_t>(0, std::min(firstRow_, std::ssize(rows) - rowsInSight()));
  const TreeRow* chosen = chosenIn(rows);
  const QRectF details{width() - detailsWidth, 0, detailsWidth, static_cast<double>(height())};
  TreePainter tree{painter, scene};
  tree.paintRows({0, 0, details.left() - 8, details.height()}, std::span{rows}.subspan(firstRow_),
                 chosen);
  if (chosen != nullptr) return tree.paintDetails(details, *chosen);
  fillRounded(painter, details, 7, theme().ground);
  const QString hint = chosen_ ? tr("The chosen name is not there at this moment.")
                               : tr("Click a name for its data, owner, version, TTL and watchers.");
  drawParagraph(painter, details.adjusted(14, 0, -14, 0),
                (hint + "\n\n" + TreePainter::caveat(scene.header())).trimmed(),
                {sans(12), theme().muted, Qt::AlignCenter});
}

void TreeView::mousePressEvent(QMouseEvent* event) {
  const std::vector<TreeRow> rows = treeAt(stage_.scene(), folded_);
  const auto index =
      firstRow_ + static_cast<std::ptrdiff_t>(event->position().y() / TreePainter::rowHeight);
  if (index >= std::ssize(rows) || event->position().x() > width() - detailsWidth) return;
  const TreeRow& row = rows[index];
  const bool isOnItsArrow = event->position().x() < (row.depth + 1) * TreePainter::indent + 4;
  if (isOnItsArrow && row.children > 0 && folded_.erase(row.path()) == 0)
    folded_.insert(row.path());
  choose(rows, index);
}

void TreeView::wheelEvent(QWheelEvent* event) {
  firstRow_ -= event->angleDelta().y() * 3 / QWheelEvent::DefaultDeltasPerStep;
  firstRow_ = std::max<std::ptrdiff_t>(firstRow_, 0);
  update();
}

void TreeView::keyPressEvent(QKeyEvent* event) {
  if (!isForTheTree(event->key())) return QWidget::keyPressEvent(event);
  if (event->key() == Qt::Key_Delete) return delete_->click();
  const std::vector<TreeRow> rows = treeAt(stage_.scene(), folded_);
  const TreeRow* chosen = chosenIn(rows);
  if (chosen == nullptr) return choose(rows, firstRow_);
  if (event->key() == Qt::Key_Return && folded_.erase(*chosen_) == 0) folded_.insert(*chosen_);
  choose(rows, chosen - rows.data() + (event->key() == Qt::Key_Down ? 1 : 0) -
                   (event->key() == Qt::Key_Up ? 1 : 0));
}

}  // namespace locklab::ui
