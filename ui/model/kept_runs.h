#pragma once

#include <QFileInfoList>

/// Every run in the window is recorded to the user's data folder, where the last ten stay.
namespace locklab::ui::kept_runs {

inline constexpr int most = 10;

/// A path for a new run's recording.
QString newPath(const QString& recipe);
/// Newest first.
QFileInfoList list();
/// Removes all but the newest.
void prune();
/// "zk-ordered, 14:32:05".
QString labelOf(const QFileInfo& run);

}  // namespace locklab::ui::kept_runs
