#include "ui/controls/job.h"

#include <QApplication>
#include <QFileDialog>
#include <QProgressDialog>
#include <QRegularExpression>
#include <QSettings>

namespace locklab::ui {
namespace {

struct Cancelled {};

}  // namespace

QString runJob(QWidget* window, const QString& doing,
               const std::function<void(const Progress&)>& job) {
  constexpr int scale = 1000;
  QProgressDialog dialog{doing, QApplication::translate("Job", "Cancel"), 0, scale, window};
  dialog.setObjectName("progress");
  dialog.setWindowModality(Qt::WindowModal);
  dialog.setMinimumDuration(300);
  dialog.setAutoReset(false);
  dialog.setValue(0);
  try {
    job([&](double share) {
      dialog.setValue(qRound(share * scale));
      // Until the dialog is up to take them, clicks would start something else in mid-job.
      QApplication::processEvents(dialog.isVisible() ? QEventLoop::AllEvents
                                                     : QEventLoop::ExcludeUserInputEvents);
      if (dialog.wasCanceled() || !window->isVisible()) throw Cancelled{};
    });
  } catch (const Cancelled&) {
    return {};
  } catch (const std::exception& error) {
    return error.what();
  }
  return {};
}

void askForNewFile(QWidget* window, const QString& suggestedName, const QString& ending,
                   const std::function<void(const QString&)>& chosen) {
  static const QRegularExpression notInAName{R"([^\p{L}\p{N}]+)"};
  const QString name = QString{suggestedName}.replace(notInAName, " ").trimmed().left(60);
  auto* dialog = new QFileDialog{window, {}, QSettings{}.value("folder").toString(), "*." + ending};
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(ending);
  dialog->selectFile((name.isEmpty() ? "run" : name) + '.' + ending);
  // Queued, so that the dialog has gone before the job begins.
  QObject::connect(
      dialog, &QFileDialog::fileSelected, window,
      [=](QString path) {
        QSettings{}.setValue("folder", QFileInfo{path}.absolutePath());
        // "run 1.5" has an ending as far as the dialog can tell.
        while (!path.endsWith('.' + ending, Qt::CaseInsensitive)) {
          path += QFile::exists(path + '.' + ending) ? " (new)" : '.' + ending;
        }
        chosen(path);
      },
      Qt::QueuedConnection);
  dialog->open();
}

}  // namespace locklab::ui
