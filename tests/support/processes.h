#pragma once

#include <QList>
#include <QString>

namespace locklab::test {

/// The letter that `ps` shows, such as 'T' for stopped; 0 if there is no such process.
char processState(qint64 id);
bool isGone(qint64 id);
/// The children of a process whose command line holds this text.
QList<qint64> childrenOf(qint64 id, const QByteArray& text = {});
bool catchesSignal(qint64 id, int signal);
void signalProcess(qint64 id, int signal);
void killProcess(qint64 id);

}  // namespace locklab::test
