#include <QTemporaryDir>
#include <QTest>

#include <filesystem>

#include "tests/formats/samples.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

class RecordingSizeTest : public QObject {
  Q_OBJECT
 private slots:
  void aLongLiveRunTakesTwelveBytesAnEventAtMost_data() {
    QTest::addColumn<QString>("recipe");
    for (const char* recipe : {"none", "redis-token", "zk-unordered", "zk-ordered"})
      QTest::newRow(recipe) << recipe;
  }
  void aLongLiveRunTakesTwelveBytesAnEventAtMost() {
    QFETCH(QString, recipe);
    const Played run = playLive(scenarioOf("recipe = '" + recipe.toStdString() +
                                           "'\nstock = 1000000\n"
                                           "[workers]\ncount = 8\nrequests = 50\nwork = '1ms'"));
    const QTemporaryDir folder;
    const std::string path = folder.filePath("run.locklab").toStdString();
    RecordingWriter writer{path, run.record->header()};
    appendAsARun(writer, eventsOf(run.record->history()));
    writer.finish(run.report.wall);
    QVERIFY(std::filesystem::file_size(path) <= 12 * run.record->history().size());
  }
};

LOCKLAB_TEST(RecordingSizeTest)
#include "recording_size_test.moc"
