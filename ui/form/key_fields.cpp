#include "ui/form/key_fields.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

KeyFields::KeyFields(const std::vector<Spec>& specs) : grid_(new QGridLayout{this}) {
  grid_->setContentsMargins({});
  grid_->setSpacing(8);
  grid_->setColumnStretch(0, 1);
  grid_->setColumnStretch(1, 1);
  for (const Spec& spec : specs) {
    QWidget* editor = makeEditor(spec);
    editor->setObjectName(qs(spec.key));
    editor->setAccessibleName(spec.label);
    editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* cell = new QWidget{this};
    cell->setToolTip(plainTip(spec.help + "\n" + qs(spec.key)));
    auto* layout = new QVBoxLayout{cell};
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(makeLabel(spec.label, "caption"));
    layout->addWidget(editor);
    cell->show();
    fields_.push_back({spec.key, spec.wide, cell, editor});
  }
  arrange();
}

QWidget* KeyFields::makeEditor(const Spec& spec) {
  const auto announce = [this, key = spec.key] { emit edited(key); };
  if (spec.choices.empty()) {
    auto* line = new QLineEdit;
    line->setPlaceholderText(spec.placeholder);
    line->setMaxLength(500);
    connect(line, &QLineEdit::textEdited, this, announce);
    return line;
  }
  auto* box = new QComboBox;
  box->setMaxVisibleItems(25);
  for (const Choice& choice : spec.choices) box->addItem(choice.label, choice.value);
  connect(box, &QComboBox::activated, this, announce);
  return box;
}

void KeyFields::arrange() {
  int slot = 0;
  for (const Field& field : fields_) {
    grid_->removeWidget(field.cell);
    if (field.cell->isHidden()) continue;
    if (field.wide) slot += slot % 2;
    grid_->addWidget(field.cell, slot / 2, slot % 2, 1, field.wide ? 2 : 1);
    slot += field.wide ? 2 : 1;
  }
}

const KeyFields::Field& KeyFields::field(std::string_view key) const {
  return *std::ranges::find(fields_, key, &Field::key);
}

QString KeyFields::text(std::string_view key) const {
  QWidget* editor = field(key).editor;
  if (const auto* box = qobject_cast<QComboBox*>(editor)) return box->currentData().toString();
  return static_cast<QLineEdit*>(editor)->text().trimmed();
}

void KeyFields::setText(std::string_view key, const QString& text) {
  QWidget* editor = field(key).editor;
  if (auto* box = qobject_cast<QComboBox*>(editor)) {
    box->setCurrentIndex(std::max(0, box->findData(text)));
    return;
  }
  auto* line = static_cast<QLineEdit*>(editor);
  line->setText(text);
  line->setCursorPosition(0);
}

void KeyFields::setLastChoice(std::string_view key, int count, const QString& value) {
  auto* box = static_cast<QComboBox*>(field(key).editor);
  box->removeItem(count);
  if (!value.isEmpty()) box->addItem(value, value);
}

void KeyFields::setLabel(std::string_view key, const QString& label) {
  field(key).cell->findChild<QLabel*>()->setText(label);
}

void KeyFields::addNote(std::string_view key, QWidget* note) {
  field(key).cell->layout()->addWidget(note);
}

void KeyFields::setShown(std::string_view key, bool shown) {
  if (field(key).cell->isHidden() != shown) return;
  field(key).cell->setVisible(shown);
  arrange();
}

void KeyFields::markInvalid(const Field& field, bool invalid) {
  setLook(field.editor, "invalid", invalid);
}

}  // namespace locklab::ui
