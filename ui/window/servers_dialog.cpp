#include "ui/window/servers_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include "core/scenario/errors.h"
#include "ui/controls/job.h"
#include "ui/form/summary.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

QString settingOf(Server server) {
  return "servers/" + qs(nameOf(server));
}

}  // namespace

ServersDialog::ServersDialog(QWidget* parent, Runner& runner) : QDialog(parent), runner_(runner) {
  setWindowTitle(tr("Servers"));
  setObjectName("serversDialog");
  setAttribute(Qt::WA_DeleteOnClose);
  QLabel* note = makeLabel(
      tr("LockLab starts a private server unless you name your own. On yours, a run touches only "
         "names under “locklab”, and removes them. Passwords are not saved."),
      "caption");
  note->setWordWrap(true);
  auto* buttons = new QDialogButtonBox{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
  connect(buttons, &QDialogButtonBox::accepted, this, &ServersDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* column = new QVBoxLayout{this};
  column->addWidget(note);
  for (const Server server : nameableServers) column->addWidget(makeRow(server), 1);
  column->addWidget(buttons);
  resize(720, 560);
}

QWidget* ServersDialog::makeRow(Server server) {
  const QString name = qs(nameOf(server));
  const QString product = qs(productName(server));
  const Row row = rows_.emplace_back(Row{server, new QCheckBox{tr("Use my own")}, new QLineEdit,
                                         new QLineEdit, makeLabel("", "result")});
  row.own->setObjectName(name + "Own");
  row.address->setObjectName(name + "Address");
  row.address->setAccessibleName(tr("Address of %1").arg(product));
  row.address->setPlaceholderText(server == Server::Redis ? "redis://user@host:6379/0"
                                  : server == Server::ZooKeeper
                                      ? "user@host1:2181,host2:2181/chroot"
                                      : "mysql://user@host:3306/database");
  row.password->setObjectName(name + "Password");
  row.password->setAccessibleName(tr("Password of %1").arg(product));
  row.password->setPlaceholderText(tr("Password"));
  row.password->setEchoMode(QLineEdit::Password);
  row.result->setObjectName(name + "Result");
  row.result->setWordWrap(true);
  row.result->setAlignment(Qt::AlignTop);
  QPushButton* test = makeButton(tr("Test"), qPrintable(name + "Test"));

  const NamedServers named = runner_.servers();
  row.own->setChecked(named.contains(server));
  row.address->setText(named.contains(server) ? qs(runner_.textOf(server, named.at(server)))
                                              : QSettings{}.value(settingOf(server)).toString());
  if (named.contains(server)) row.password->setText(qs(named.at(server).password));
  connect(row.address, &QLineEdit::textEdited, row.own,
          [row](const QString& text) { row.own->setChecked(!text.isEmpty()); });
  connect(test, &QPushButton::clicked, this, [this, row] { this->test(row); });

  auto* fields = new QWidget;
  auto* grid = new QGridLayout{fields};
  grid->setContentsMargins({});
  grid->addWidget(row.address, 0, 0);
  grid->addWidget(row.password, 0, 1);
  grid->addWidget(test, 0, 2);
  grid->addWidget(row.result, 1, 0, 1, 3);
  grid->setColumnStretch(0, 3);
  grid->setColumnStretch(1, 1);
  grid->setRowStretch(1, 1);
  auto* card = new Card{product, fields};
  card->addTool(row.own);
  return card;
}

std::optional<Address> ServersDialog::read(const Row& row) {
  if (!row.own->isChecked()) return {};
  Address address = runner_.readAddress(row.server, row.address->text().toStdString());
  // A password that was pasted with the address goes where it cannot be seen.
  if (!address.password.empty()) row.password->setText(qs(address.password));
  row.address->setText(qs(runner_.textOf(row.server, address)));
  address.password = row.password->text().toStdString();
  return address;
}

void ServersDialog::tell(const Row& row, const QString& text, bool isWrong) {
  row.result->setText(text);
  setLook(row.result, "invalid", isWrong);
}

void ServersDialog::test(const Row& row) {
  QString tried;
  const QString error = runJob(this, tr("Connecting…"), [&](const Progress& progress) {
    tried = Summary::ofServers(runner_.tryServer(row.server, read(row), progress));
  });
  tell(row, tried.isEmpty() ? error : tr("✓ A short run worked on %1.").arg(tried),
       tried.isEmpty());
}

void ServersDialog::accept() {
  NamedServers named;
  for (const Row& row : rows_) {
    try {
      if (const std::optional<Address> address = read(row)) named[row.server] = *address;
    } catch (const InputError& error) {
      return tell(row, error.what(), true);
    }
  }
  for (const auto& [server, address] : named)
    QSettings{}.setValue(settingOf(server), qs(runner_.textOf(server, address)));
  runner_.setServers(named);
  QDialog::accept();
}

}  // namespace locklab::ui
