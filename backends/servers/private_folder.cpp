#include "backends/servers/private_folder.h"

#include <QDir>
#include <QStorageInfo>

#include "backends/system/child_process.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr auto lockName = "locklab-owner.lock";

}  // namespace

PrivateFolder::PrivateFolder()
    : folder_(QDir::temp().absoluteFilePath("locklab-XXXXXX")), lock_(folder_.filePath(lockName)) {
  if (folder_.isValid() && lock_.tryLock()) return;
  throw SystemError(
      Error::tr("Could not make a folder in {}. Set TMPDIR to a writable one with room in it.",
                QDir::tempPath().toStdString()));
}

void PrivateFolder::write(const QString& name, const std::string& text) const {
  QFile file{filePath(name)};
  if (file.open(QFile::WriteOnly) && file.write(text.c_str()) >= 0 && file.flush()) return;
  throw SystemError(Error::tr("Could not write {}: {}.", file.fileName().toStdString(),
                              file.errorString().toStdString()));
}

std::string noteIfDiskIsFull() {
  // About what a new MariaDB takes.
  constexpr qint64 room = 64 << 20;
  if (QStorageInfo{QDir::tempPath()}.bytesAvailable() >= room) return {};
  return Error::tr(" The disk of {} is nearly full. Set TMPDIR to one with room.",
                   QDir::tempPath().toStdString());
}

int removeAbandonedFolders() {
  int removed = 0;
  for (const QFileInfo& entry :
       QDir::temp().entryInfoList({"locklab-??????"}, QDir::Dirs | QDir::NoSymLinks)) {
    QDir folder{entry.filePath()};
    if (entry.ownerId() != ownUserId() || !folder.exists(lockName)) continue;
    QLockFile lock{folder.filePath(lockName)};
    // Only by its owner's death, never by its age.
    lock.setStaleLockTime(0);
    if (lock.tryLock() && folder.removeRecursively()) ++removed;
  }
  return removed;
}

}  // namespace locklab
