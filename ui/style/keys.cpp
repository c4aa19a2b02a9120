#include "ui/style/keys.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

bool worksNow(const QAction* action) {
  return !action->shortcut().isEmpty() &&
         std::ranges::any_of(action->associatedObjects(), [](const QObject* owner) {
           return owner->isWidgetType() && static_cast<const QWidget*>(owner)->isVisible();
         });
}

QString shortcutsOf(const QAction* action) {
  QStringList names;
  for (const QKeySequence& key : action->shortcuts().mid(0, 2)) names << key.toString();
  return names.join(", ");
}

}  // namespace

QAction* addKey(QWidget* owner, const QList<QKeyCombination>& keys, const QString& purpose,
                const std::function<void()>& action) {
  QAction* added = owner->addAction(purpose, owner, action);
  added->setShortcuts(QList<QKeySequence>(keys.begin(), keys.end()));
  return added;
}

QAction* explain(QPushButton* button, const QString& purpose, QKeyCombination key) {
  button->setAccessibleName(purpose);
  button->setToolTip(QString{"%1 (%2)"}.arg(purpose, QKeySequence{key}.toString()));
  // The button's own shortcut would be lost whenever its text changes.
  return addKey(button, {key}, purpose, [button] { button->click(); });
}

void showKeys(QWidget* window) {
  QList<QAction*> actions = window->findChildren<QAction*>();
  actions.removeIf(std::not_fn(worksNow));

  auto* list = new QWidget;
  auto* grid = new QGridLayout{list};
  grid->setHorizontalSpacing(12);
  const auto rows = static_cast<int>(actions.size() + 1) / 2;
  for (int i = 0; i < actions.size(); ++i) {
    QLabel* purpose = makeLabel(actions[i]->text());
    purpose->setWordWrap(true);
    purpose->setFixedWidth(390);
    grid->addWidget(makeLabel(shortcutsOf(actions[i]), "key"), i % rows, i / rows * 2,
                    Qt::AlignRight | Qt::AlignVCenter);
    grid->addWidget(purpose, i % rows, i / rows * 2 + 1);
  }
  auto* scroll = new QScrollArea;
  scroll->setWidget(list);

  auto* dialog = new QDialog{window};
  dialog->setObjectName("keys");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QApplication::translate("Keys", "Keys"));
  auto* buttons = new QDialogButtonBox{QDialogButtonBox::Close};
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  auto* column = new QVBoxLayout{dialog};
  column->addWidget(scroll, 1);
  auto* foot = new QHBoxLayout;
  foot->addWidget(makeLabel(
      QApplication::translate("Keys", "Tab reaches every other control, and Space presses it."),
      "caption"));
  foot->addWidget(buttons);
  column->addLayout(foot);
  dialog->resize((list->size() + QSize{40, 70}).boundedTo(window->screen()->availableSize()));
  dialog->open();
}

}  // namespace locklab::ui
