#include <QTest>

#include <random>

#include "core/history/steps.h"
#include "core/protocol/command_text.h"
#include "tests/support/property.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

class HistoryTest : public QObject {
  Q_OBJECT
 private slots:
  void aTrackAgreesWithBruteForce() {
    QVERIFY(holds([] {
      Track track;
      std::vector<std::pair<Time, std::int32_t>> spans{{0ns, 0}};
      for (int left = *rc::gen::inRange(0, 1500); left > 0; --left) {
        const Time at = spans.back().first + Duration{*rc::gen::inRange(0, 20)};
        const std::int32_t value = *rc::gen::inRange(-50, 50);
        track.set(at, value);
        if (value != spans.back().second) spans.emplace_back(at, value);
      }
      const Time from{*rc::gen::inRange<std::int64_t>(0, spans.back().first.count() + 5)};
      const Time to = from + Duration{*rc::gen::inRange(0, 5000)};

      Track::Summary expected{INT32_MAX, INT32_MIN};
      for (std::size_t i = 0; i < spans.size(); ++i) {
        if (spans[i].first > to || (i + 1 < spans.size() && spans[i + 1].first <= from)) continue;
        expected = {std::min(expected.lowest, spans[i].second),
                    std::max(expected.highest, spans[i].second)};
      }
      RC_ASSERT(track.summary(from, to) == expected);

      const Duration resolution{*rc::gen::inRange(1, 500)};
      const auto pieces = track.pieces(from, to, resolution);
      RC_ASSERT(std::ssize(pieces) <= 2 * ((to - from) / resolution + 3));
      RC_ASSERT(pieces.front().begin <= from);
      RC_ASSERT(pieces.back().end > to);
      std::int32_t highest = INT32_MIN;
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0) RC_ASSERT(pieces[i].begin == pieces[i - 1].end);
        RC_ASSERT(pieces[i].count == 1 || pieces[i].end - pieces[i].begin < resolution);
        highest = std::max(highest, pieces[i].values.highest);
      }
      RC_ASSERT(highest >= expected.highest);

      // No span is lost from its cell, and no cell shows what is not within two of it.
      const Duration cell{*rc::gen::inRange(1, 300)};
      std::vector<std::int32_t> cells(32);
      track.highestIn(cells, from, 32 * cell, Time::max());
      for (int i = 0; i < 32; ++i) {
        const Time begin = from + i * cell;
        RC_ASSERT(
            cells[i] <=
            std::max(0, track.summary(std::max(from, begin - 2 * cell), begin + 3 * cell).highest));
        if (cell > 1ns)
          RC_ASSERT(cells[i] >= track.summary(begin + 1ns, begin + cell - 1ns).highest);
      }

      // Nothing shows after the end.
      const int last = *rc::gen::inRange(0, 32);
      track.highestIn(cells, from, 32 * cell, from + last * cell);
      RC_ASSERT(std::count(cells.begin() + last + 1, cells.end(), 0) == 31 - last);
    }));
  }

  void aMicrosecondShowsInAnHour() {
    Track track;
    for (Time at = 1ms; at < 1h; at += 10ms) {
      track.set(at, 1);
      if (at == 30min + 1ms) track.set(at + 1us, 2);
      track.set(at + 2us, 0);
    }
    const auto pieces = track.pieces(0s, 1h, Duration{1h} / 1000);
    QVERIFY(pieces.size() <= 2002);
    QCOMPARE(std::ranges::count(pieces, 2,
                                [](const Track::Piece& piece) { return piece.values.highest; }),
             1);
  }

  void aCursorReachesTheSameStateByAnyPath() {
    Story story{3};
    for (std::int32_t stock = 50; story.record().history().size() < 40'000; --stock) {
      const WorkerId worker = workerAt(static_cast<std::uint32_t>(stock) % 3);
      story.ask(worker)
          .create(worker, Lease::Ttl)
          .grant(worker)
          .read(worker, stock)
          .write(worker, stock - 1);
      story.remove(worker, Removal::Released, worker).release(worker);
    }
    const History& history = story.record().history();
    Cursor cursor{history};
    std::mt19937 random{1};
    for (int jump = 0; jump < 40; ++jump) {
      const Time time = 1ms * (random() % history.size());
      State expected{story.record().header().scenario};
      for (std::size_t i = 0; i < history.size() && history[i].at <= time; ++i)
        expected.apply(history[i]);
      QVERIFY(cursor.moveTo(time) == expected);
    }
  }

  void aHoldIsUnbackedOnceItsEntryHasGone() {
    Story story{2};
    const Time backed = story.ask(w1).create(w1, Lease::Ttl).grant(w1).now();
    const Time unbacked = story.remove(w1, Removal::Expired).now();
    const Time overlap = story.ask(w2).create(w2, Lease::Ttl).grant(w2).now();
    const Time over = story.release(w1).now();

    const Timeline& timeline = story.record().timeline();
    QCOMPARE(timeline.lane(w1).unbacked.spanAt(backed).last, 0);
    QCOMPARE(timeline.lane(w1).unbacked.spanAt(unbacked).last, 1);
    QCOMPARE(timeline.lane(w2).unbacked.summary(0s, over).highest, 0);
    QCOMPARE(timeline.strips()[0].owner.spanAt(overlap).last, 2);
    QCOMPARE(timeline.overlap().spanAt(overlap).last, 2);
    QCOMPARE(timeline.overlap().spanAt(over).last, 0);
  }

  void aWakeUpIsWastedIfTheWorkerSleepsAgain() {
    Story story{3};
    story.ask(w1)
        .create(w1, Lease::Session)
        .grant(w1)
        .ask(w2)
        .ask(w3)
        .remove(w1, Removal::Released, w1);
    const Time released = story.now();
    for (const WorkerId waiter : {w2, w3}) {
      Event fired = story.aboutLockOf(w1, Kind::WatchFired);
      fired.worker = waiter;
      story.add(fired);
    }
    story.grant(w2).add(Event{.worker = w3, .kind = Kind::Slept}.with(Sleep::UntilNotified));

    const std::vector<WakeUp>& wakeUps = story.record().timeline().wakeUps();
    QCOMPARE(wakeUps.size(), 2U);
    QVERIFY(wakeUps[0].from == w1 && wakeUps[0].to == w2 && wakeUps[1].removedAt == released);
    QCOMPARE(wakeUps[0].resultAt(story.now()), WakeUp::Result::Woke);
    QCOMPARE(wakeUps[1].resultAt(released), WakeUp::Result::Fired);
    QCOMPARE(wakeUps[1].resultAt(story.now()), WakeUp::Result::InVain);
  }

  void stepsSkipWhatChangesNoPicture() {
    Story story{1};
    const Time granted = story.ask(w1).grant(w1).now();
    const Time read = story.note(w1, Kind::Heartbeat).read(w1, 50).now();
    QCOMPARE(stepAfter(story.record().history(), granted), read);
    QCOMPARE(stepBefore(story.record().history(), read), granted);
    QCOMPARE(stepAfter(story.record().history(), read), std::nullopt);
  }

  void callsAreLoggedInTheServersWords() {
    CommandText text;
    const auto spelt = [&](const Command& command) {
      return std::string{text.of(command, "run:")};
    };
    QCOMPARE(spelt(RedisCommand{"SET", "run:lock", "w3-1", "NX", TimeOption{"PX", 10s}}),
             "SET lock w3-1 NX PX 10000");
    QCOMPARE(spelt(RedisCommand{"SET", "run:lock", "a b\t\xff", TimeOption{"PX", 0s}}),
             R"(SET lock "a b\x09\xff")");
    QCOMPARE(spelt(ZkRequest{.verb = ZkVerb::Create,
                             .path = "run:queue/w3-1-",
                             .data = "w3-1",
                             .isEphemeral = true,
                             .isSequential = true}),
             "create -e -s queue/w3-1- w3-1");
    QVERIFY(spelt(RedisCommand{"SET", "run:lock", std::string(9999, 'x')}).size() <=
            Texts::longest);
  }

  void aRequestIdIsFoundOnlyAsAWord() {
    QCOMPARE(findRequestId("queue/w3-17-0000000012"), (RequestId{w3, 17}));
    QCOMPARE(findRequestId("7,w1-1,w2-5", {w1, 1}), (RequestId{w2, 5}));
    for (const char* text : {"", "lock", "w3-", "w0-1", "w3--1", "xw3-17", "w99999999999-1"})
      QCOMPARE(findRequestId(text).worker, WorkerId::None);
  }
};

LOCKLAB_TEST(HistoryTest)
#include "history_test.moc"
