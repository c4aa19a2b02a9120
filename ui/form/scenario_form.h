#pragma once

#include <QScrollArea>

#include "ui/form/key_fields.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace locklab::ui {

/// Every key of a scenario, as fields. A mistake is shown as it is typed.
class ScenarioForm : public QScrollArea {
  Q_OBJECT
 public:
  ScenarioForm();

  /// The scenario must be valid.
  void load(const Scenario& scenario);
  /// For a recording's scenario, which this version may not be able to run.
  void loadIfValid(const Scenario& scenario);
  /// Nothing while the form shows an error.
  const std::optional<Scenario>& scenario() const { return valid_; }
  QString error() const;

  /// lock.expiry has its switch on the toolbar.
  bool expiry() const { return expiry_; }
  void setExpiry(bool expiry);
  /// The timeout that the server granted, if it is known.
  void showGrantedSession(std::optional<Duration> granted);

 signals:
  void changed();
  void editorRequested();

 private:
  static std::vector<KeyFields::Spec> mainFields();
  static std::vector<KeyFields::Spec> moreFields();

  void onEdited(std::string_view key);
  /// With only its recipe or script.
  Scenario chosenLock() const;
  Scenario read();
  void check();
  void listTables();
  template <class Table>
  void edit(std::vector<Table> Scenario::* tables, std::size_t index);

  KeyFields* main_;
  KeyFields* more_;
  QLabel* summary_;
  QPushButton* write_;
  QLineEdit* driver_;
  QLabel* error_;
  QVBoxLayout* tableList_;

  bool expiry_ = true;
  /// Holds the script, the faults and the workers' exceptions.
  Scenario tables_;
  /// Whether each worker has a process, which stays so when their number changes.
  bool processEach_ = false;
  std::optional<Scenario> valid_;
};

}  // namespace locklab::ui
