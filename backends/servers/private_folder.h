#pragma once

#include <QLockFile>
#include <QTemporaryDir>

namespace locklab {

/// A temporary folder that only this user can enter. It is locked, so that one which a crash has
/// left can be told from one in use.
class PrivateFolder {
 public:
  /// Throws SystemError.
  PrivateFolder();

  QString path() const { return folder_.path(); }
  QString filePath(const QString& name) const { return folder_.filePath(name); }
  /// Throws SystemError.
  void write(const QString& name, const std::string& text) const;

 private:
  QTemporaryDir folder_;
  QLockFile lock_;
};

/// Removes the folders of this user's that no running LockLab owns, and returns how many.
int removeAbandonedFolders();

/// A sentence to add to a private server's failure, or nothing if there is room.
std::string noteIfDiskIsFull();

}  // namespace locklab
