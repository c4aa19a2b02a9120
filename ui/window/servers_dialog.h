#pragma once

#include <QDialog>

#include "ui/model/runner.h"

class QCheckBox;
class QLabel;
class QLineEdit;

namespace locklab::ui {

/// Chooses, for each kind of server, a private one or the user's own. Addresses are remembered,
/// but neither passwords nor the choice: the next window begins with private servers again.
class ServersDialog : public QDialog {
  Q_OBJECT
 public:
  ServersDialog(QWidget* parent, Runner& runner);

  void accept() override;

 private:
  struct Row {
    Server server;
    QCheckBox* own;
    QLineEdit* address;
    QLineEdit* password;
    QLabel* result;
  };

  QWidget* makeRow(Server server);
  /// Nothing for a private server. Throws InputError.
  std::optional<Address> read(const Row& row);
  void test(const Row& row);
  static void tell(const Row& row, const QString& text, bool isWrong);

  Runner& runner_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
