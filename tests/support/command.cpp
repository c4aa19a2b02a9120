#include "tests/support/command.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include "tests/support/support.h"

namespace locklab::test {

QJsonObject Finished::json() const {
  return QJsonDocument::fromJson(out).object();
}

QStringList keysThatChanged(const QJsonValue& old, const QJsonValue& now, const QString& path) {
  QStringList changed;
  if (old.isObject()) {
    for (const QString& key : old.toObject().keys())
      changed << keysThatChanged(old[key], now[key], path + '/' + key);
  } else if (old.isArray() && now.isArray() && old.toArray().size() == now.toArray().size()) {
    for (qsizetype i = 0; i < old.toArray().size(); ++i)
      changed << keysThatChanged(old[i], now[i], path + '/' + QString::number(i));
  } else if (old != now) {
    changed << path;
  }
  return changed;
}

Finished finish(QProcess& process) {
  const bool exited =
      process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

Finished execute(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  return finish(process);
}

Shell::Shell() {
  environment.insert("XDG_DATA_HOME", path("data"));
  QDir{folder_.path()}.mkdir("tmp");
  environment.insert("TMPDIR", path("tmp"));
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "LOCKLAB_REDIS",
                               "LOCKLAB_ZOOKEEPER", "LOCKLAB_MYSQL"})
    environment.remove(variable);
}

QString Shell::write(const QString& name, const QByteArray& contents) const {
  QFile file{path(name)};
  if (!file.open(QFile::WriteOnly) || file.write(contents) != contents.size())
    qFatal("cannot write a test file");
  return name;
}

QByteArray Shell::read(const QString& name) const {
  return contentsOf(path(name));
}

QStringList Shell::temporaryFiles() const {
  return QDir{path("tmp")}.entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
}

void Shell::start(QProcess& process, const QStringList& arguments) const {
  process.setWorkingDirectory(folder_.path());
  process.setProcessEnvironment(environment);
  process.start(QCoreApplication::applicationDirPath() + "/locklab", arguments);
}

Finished Shell::run(const QStringList& arguments) const {
  QProcess process;
  start(process, arguments);
  return finish(process);
}

}  // namespace locklab::test
