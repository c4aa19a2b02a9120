#include <QTest>

#include <thread>

#include "backends/live/merge.h"
#include "backends/loop/event_loop.h"
#include "backends/workers/placement.h"
#include "tests/support/registry.h"

using namespace locklab;

class RingTest : public QObject {
  Q_OBJECT

  static std::string textFor(std::int32_t value) {
    return std::string(value % 200, 'x') + std::to_string(value % 7);
  }

  Texts texts_;
 private slots:
  void busyWritersMergeWholeAndInOrder() {
    constexpr std::int32_t each = 200'000;
    std::vector<EventRing> rings(3);
    std::vector<std::jthread> writers;
    writers.reserve(rings.size());
    for (std::size_t i = 0; i < rings.size(); ++i) {
      writers.emplace_back([&rings, i] {
        for (std::int32_t value = 0; value < each;) {
          if (rings[i].push({.worker = workerAt(i), .value = value}, {.command = textFor(value)},
                            EventLoop::now))
            ++value;
        }
      });
    }
    std::vector<Event> events;
    while (events.size() < rings.size() * each) mergeRings(rings, EventLoop::now(), events, texts_);

    QVERIFY(std::ranges::is_sorted(events, {}, &Event::at));
    std::array<std::int32_t, 3> next{};
    QVERIFY(std::ranges::all_of(events, [&](const Event& event) {
      return event.value == next[indexOf(event.worker)]++ &&
             texts_[event.command] == textFor(event.value);
    }));
  }

  void aWriterStoppedInMidPushIsStampedAfterTheCut() {
    std::vector<EventRing> rings(1);
    std::vector<Event> events;
    Time clock = 1s;
    rings[0].push({}, {}, [&] {
      const Time reading = clock;
      if (std::exchange(clock, 3s) == 1s) mergeRings(rings, 2s, events, texts_);
      return reading;
    });
    QVERIFY(events.empty());
    mergeRings(rings, 4s, events, texts_);
    QCOMPARE(events.at(0).at, 3s);
  }

  void aFullRingRefusesRatherThanDrops() {
    std::vector<EventRing> rings(1);
    std::size_t pushed = 0;
    while (rings[0].push({}, {}, EventLoop::now)) ++pushed;
    std::vector<Event> events;
    mergeRings(rings, EventLoop::now(), events, texts_);
    QCOMPARE(events.size(), pushed);
    QVERIFY(rings[0].push({}, {}, EventLoop::now));
  }

  void workersAreDealtInTurn() {
    const Placement placement = Placement::of({.workerCount = 5, .processes = 3, .threads = 8});
    QCOMPARE(placement.processOf(WorkerId{4}), 0U);
    QCOMPARE(placement.threadsEach, 2U);
    QCOMPARE(placement.threadOf(WorkerId{5}), 3U);
    QVERIFY(placement.hasNoNeighbour(WorkerId{3}));
    QVERIFY(!placement.hasNoNeighbour(WorkerId{2}));
  }
};

LOCKLAB_TEST(RingTest)
#include "ring_test.moc"
