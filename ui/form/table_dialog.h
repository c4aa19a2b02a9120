#pragma once

#include <QDialog>

#include <functional>

#include "core/recipes/catalogue.h"
#include "ui/form/key_fields.h"

class QLabel;

namespace locklab::ui {

/// Edits one fault or one worker's exceptions. It stays open until they make sense.
class TableDialog : public QDialog {
  Q_OBJECT
 public:
  /// `save` throws InputError to refuse. With no `remove`, the table is a new one.
  TableDialog(QWidget* parent, const QString& title, const std::vector<KeyFields::Spec>& specs,
              std::function<void(KeyFields&)> save, const std::function<void()>& remove);

  KeyFields& fields() { return *fields_; }
  void accept() override;

  static std::vector<KeyFields::Spec> faultFields(const Scenario& scenario);
  static std::vector<KeyFields::Spec> workerFields();

 private:
  KeyFields* fields_;
  QLabel* error_;
  std::function<void(KeyFields&)> save_;
};

}  // namespace locklab::ui
