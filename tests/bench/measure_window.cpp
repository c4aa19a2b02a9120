// Times the real window at 1920×1080, and prints one JSON object.
//   measure_window frames RECORDING      opening it, its memory, and the time of each frame
//   measure_window live SCENARIO [URL]   its rate, the answer to a click, and the idle load after
//   measure_window stop SCENARIO         how long Stop takes, early and late in a simulated run

#include <fmt/ranges.h>
#include <unistd.h>

#include <QApplication>
#include <QThread>

#include <fstream>
#include <random>
#include <ranges>

#include "core/scenario/scenario_file.h"
#include "tests/ui/bench.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

double millisecondsOf(const QElapsedTimer& timer) {
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double residentBytes() {
  double pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values[std::min(values.size() - 1, values.size() * percent / 100)];
}

void waitUntil(const std::function<bool()>& done) {
  while (!done()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

bool isReplaying(const Bench& bench) {
  return bench.find("mode").property("text") == "REPLAY";
}

/// From the action until all that it changed is on the screen. A chart takes a second turn.
double timeFrame(const std::function<void()>& action) {
  QElapsedTimer timer;
  timer.start();
  action();
  for (int turn = 0; turn < 3; ++turn) QCoreApplication::processEvents();
  return millisecondsOf(timer);
}

void measureFrames(Bench& bench, const QString& path) {
  const double before = residentBytes();
  QElapsedTimer timer;
  timer.start();
  bench.window.lab().open(path);
  waitUntil([&] { return bench.record().history().size() > 0; });
  bench.window.repaint();
  const double firstPicture = millisecondsOf(timer);
  waitUntil([&] { return isReplaying(bench); });
  const auto events = static_cast<double>(bench.record().history().size());
  fmt::print(
      R"({{"events": {}, "first_picture_ms": {:.0f}, "open_ms": {:.0f}, "bytes_an_event": {:.1f})",
      events, firstPicture, millisecondsOf(timer), (residentBytes() - before) / events);

  ui::Viewport& viewport = bench.window.lab().viewport();
  ui::Playhead& playhead = bench.window.lab().stage().playhead();
  std::mt19937_64 random{1};
  std::map<std::string, std::vector<double>> frames;
  std::map<std::string, std::vector<double>> otherViews;
  // At each of these scales: the whole run, then a tenth of that, and so on.
  for (int scale = 0; scale < 5; ++scale) {
    const auto reset = [&] {
      viewport.fitAll();
      playhead.seek(playhead.end() / 3);
      timeFrame([&] { viewport.zoom(std::pow(0.1, scale), playhead.time()); });
    };
    const auto measure = [&](const char* name, const std::function<void(int)>& action) {
      reset();
      for (int i = 0; i < 60; ++i) frames[name].push_back(timeFrame([&] { action(i); }));
    };
    measure("pan",
            [&](int) { viewport.panTo(viewport.span().begin + viewport.span().length / 150); });
    measure("zoom", [&](int i) { viewport.zoom(i < 30 ? 1 / 1.08 : 1.08, playhead.time()); });
    measure("scrub", [&](int) { playhead.seek(Time{random() % playhead.end().count()}); });
    // As the playhead does: the view scrolls along with it.
    measure("play", [&](int) {
      const Duration step = viewport.span().length / 300;
      playhead.seek(playhead.time() + step);
      viewport.panTo(viewport.span().begin + step);
    });
  }
  // The other views have no scale of their own.
  for (const char* view : {"messages", "tree", "network"}) {
    bench.click(view + QString{"Tab"});
    for (int i = 0; i < 150; ++i) {
      const Time time =
          i % 2 == 0 ? Time{random() % playhead.end().count()} : playhead.time() + 16ms;
      otherViews[view].push_back(timeFrame([&] { playhead.seek(time); }));
    }
  }

  std::vector<double> all;
  for (const std::vector<double>& times : frames | std::views::values) all.append_range(times);
  frames.merge(otherViews);
  for (const auto& [name, times] : frames) {
    fmt::print(R"(, "{}_ms": [{:.1f}, {:.1f}])", name, percentile(times, 50),
               percentile(times, 99));
  }
  fmt::print(R"(, "median_ms": {:.1f}, "p99_ms": {:.1f}}})"
             "\n",
             percentile(all, 50), percentile(all, 99));
}

void measureLive(Bench& bench, const QString& path) {
  bench.window.lab().load(readScenarioFile(path.toStdString()));
  bench.click("run");
  waitUntil([&] { return bench.record().history().size() > 0; });

  // Another thread clicks, as a user would, whatever the window is busy with.
  std::vector<double> clicks;
  std::atomic<bool> done = false;
  std::jthread user{[&] {
    for (; !done; QThread::msleep(173)) {
      QElapsedTimer timer;
      timer.start();
      QMetaObject::invokeMethod(&bench.window, [&, timer] {
        bench.click(clicks.size() % 2 == 0 ? "findingsTab" : "eventsTab");
        QCoreApplication::sendPostedEvents();
        clicks.push_back(millisecondsOf(timer));
      });
    }
  }};
  waitUntil([&] { return isReplaying(bench); });
  done = true;
  user.join();

  QTest::qWait(500);
  const std::clock_t began = std::clock();
  QEventLoop idle;
  QTimer::singleShot(2s, &idle, &QEventLoop::quit);
  idle.exec();
  fmt::print(
      R"({{"requests_per_s": {:.0f}, "slowest_click_ms": {:.0f}, "idle_cpu_percent": {:.2f}}})"
      "\n",
      static_cast<double>(bench.record().history().latest().tally.sold) /
          toSeconds(bench.record().wall),
      percentile(clicks, 100), 50 * share(std::clock() - began, CLOCKS_PER_SEC));
}

void measureStop(Bench& bench, const QString& path) {
  bench.window.lab().load(readScenarioFile(path.toStdString()));
  bench.choose("engine", "Simulated");
  std::vector<double> times;
  for (const int after : {300, 2'000, 7'000}) {
    bench.click("run");
    // From when the user means to click, whatever the window is busy with then.
    QElapsedTimer timer;
    timer.start();
    QTest::qWait(after);
    bench.click("run");
    waitUntil([&] { return bench.find("run").property("text").toString().contains("Run"); });
    times.push_back((millisecondsOf(timer) - after) / 1e3);
  }
  fmt::print(R"({{"stop_s": [{:.2f}]}})"
             "\n",
             fmt::join(times, ", "));
}

}  // namespace

int main(int argc, char** argv) try {
  const QApplication application{argc, argv};
  const QStringList arguments = QApplication::arguments();
  if (arguments.size() < 3)
    throw std::invalid_argument("usage: measure_window frames|live|stop FILE");
  NamedServers servers;
  if (arguments.size() > 3)
    servers[Server::Redis] = parseAddress(Server::Redis, arguments[3].toStdString(), "URL");
  ui::applyTheme();
  Bench bench{{}, servers};
  bench.window.resize(1920, 1080);
  QTest::qWait(200);
  const auto measure = arguments[1] == "live"   ? measureLive
                       : arguments[1] == "stop" ? measureStop
                                                : measureFrames;
  measure(bench, arguments[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
