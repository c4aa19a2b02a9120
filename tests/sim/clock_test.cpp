#include "backends/sim/clock.h"

#include <QTest>

#include <algorithm>

#include "tests/support/property.h"
#include "tests/support/registry.h"

using namespace locklab;

namespace {

/// Sets each timer when an earlier one rings, and notes when each was due and when it rang.
struct Chain {
  void setNext() {
    if (due.size() == delays.size()) return;
    const std::size_t index = due.size();
    due.emplace_back(clock.now() + delays[index], index);
    clock.after(delays[index], [this, index] {
      rung.emplace_back(clock.now(), index);
      setNext();
    });
  }

  std::vector<Duration> delays;
  sim::Clock clock;
  std::vector<std::pair<Time, std::size_t>> due;
  std::vector<std::pair<Time, std::size_t>> rung;
};

}  // namespace

class ClockTest : public QObject {
  Q_OBJECT

 private slots:
  void ringsByTimeAndThenInTheOrderGiven() {
    QVERIFY(test::holds([] {
      // Ties, crowded slots, the wheel's rim, and beyond it.
      const auto delay = rc::gen::apply(
          [](Duration base, int spread) { return base + Duration{spread}; },
          rc::gen::element<Duration>(0s, 1us, 70us, 2ms, 4193us, 4194us, 1s),
          rc::gen::oneOf(rc::gen::just(0), rc::gen::resize(100, rc::gen::inRange(0, 3000))));
      Chain chain{*rc::gen::container<std::vector<Duration>>(400, delay)};
      for (int atOnce = *rc::gen::inRange(1, 400); atOnce > 0; --atOnce) chain.setNext();
      while (chain.rung.size() < chain.delays.size()) chain.clock.runUntil(chain.clock.now() + 3ms);

      std::ranges::sort(chain.due);
      RC_ASSERT(std::ranges::equal(chain.rung, chain.due));
    }));
  }

  void aStopIsHeardInTheMiddleOfACrowdedMoment() {
    sim::Clock clock;
    int rung = 0;
    for (int i = 0; i < 10'000; ++i) clock.after(1ms, [&] { ++rung; });
    clock.runUntil(1s, [&] { return rung >= 1'000; });
    QVERIFY(rung >= 1'000 && rung < 1'500);
    clock.runUntil(1s);
    QCOMPARE(rung, 10'000);
  }
};

LOCKLAB_TEST(ClockTest)
#include "clock_test.moc"
