#pragma once

#include <QDir>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace locklab::test {

/// One run of a program, to its end.
struct Finished {
  int status;
  QByteArray out;
  QByteArray err;

  QJsonObject json() const;
};

/// Where a report departs from an older one, as "/findings/0/text". It may have more keys.
QStringList keysThatChanged(const QJsonValue& old, const QJsonValue& now, const QString& path = {});

Finished finish(QProcess& process);
Finished execute(const QString& program, const QStringList& arguments);

/// Runs the locklab program as a user with no display would, in a folder of its own.
class Shell {
 public:
  Shell();

  /// Writes a file in the folder, and returns its name.
  QString write(const QString& name, const QByteArray& contents) const;
  QByteArray read(const QString& name) const;
  QString path(const QString& name) const { return QDir{folder_.path()}.filePath(name); }
  /// What the program has left in its folder for temporary files.
  QStringList temporaryFiles() const;

  void start(QProcess& process, const QStringList& arguments) const;
  Finished run(const QStringList& arguments) const;

  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

 private:
  QTemporaryDir folder_;
};

}  // namespace locklab::test
