#include "tests/support/processes.h"

#include <QDir>

#include <csignal>

#include "tests/support/support.h"

namespace locklab::test {
namespace {

/// The fields of /proc/ID/stat after the name: state, parent, and so on.
QList<QByteArray> statusOf(qint64 id) {
  const QByteArray line = contentsOf(QString{"/proc/%1/stat"}.arg(id));
  return line.mid(line.lastIndexOf(')') + 2).split(' ');
}

}  // namespace

char processState(qint64 id) {
  return *statusOf(id).front().constData();
}

bool isGone(qint64 id) {
  // One look, since a zombie may be reaped between two.
  const char state = processState(id);
  return state == 0 || state == 'Z' || state == 'X';
}

QList<qint64> childrenOf(qint64 id, const QByteArray& text) {
  QList<qint64> children;
  for (const QString& entry : QDir{"/proc"}.entryList({"[0-9]*"}, QDir::Dirs)) {
    if (statusOf(entry.toLongLong()).value(1).toLongLong() == id &&
        contentsOf("/proc/" + entry + "/cmdline").contains(text)) {
      children << entry.toLongLong();
    }
  }
  return children;
}

bool catchesSignal(qint64 id, int signal) {
  QFile status{QString{"/proc/%1/status"}.arg(id)};
  if (!status.open(QFile::ReadOnly)) return false;
  const QString mask = QString{status.readAll()}.section("SigCgt:", 1).section('\n', 0, 0);
  return (mask.toULongLong(nullptr, 16) >> (signal - 1)) % 2 == 1;
}

void signalProcess(qint64 id, int signal) {
  // Zero and below would reach whole groups.
  if (id > 0) kill(static_cast<pid_t>(id), signal);
}

void killProcess(qint64 id) {
  signalProcess(id, SIGKILL);
}

}  // namespace locklab::test
