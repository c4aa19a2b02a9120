#include <QTest>

#include "tests/support/property.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Event death(WorkerId worker, std::chrono::microseconds lag = {}) {
  return {.lagUs = static_cast<std::uint32_t>(lag.count()), .worker = worker, .kind = Kind::Died};
}

Story& failTry(Story& story, WorkerId worker) {
  story.send(worker, Step::Acquire).answer(worker, Step::Acquire, Status::Refused);
  return story.add(Event{.worker = worker, .kind = Kind::Slept}.with(Sleep::UntilRetry));
}

/// Worker 1 dies with the lock while worker 2 polls.
Story deadHolder(Lease lease, const Scenario& scenario = {}) {
  Story story{2, {OwnerRule::OneEntry, Server::Redis}, scenario};
  story.ask(w1).create(w1, lease).grant(w1).note(w2, Kind::RequestBegan);
  failTry(story, w2).add(death(w1));
  return story;
}

Verdict progressAfterSurvey(Story& story) {
  return story.add({.kind = Kind::Surveyed}).report().verdicts().progress;
}

/// Buyers who read, write and learn of their writes in any order, against a plain counter.
struct Shop {
  enum class Next : std::uint8_t { Read, Send, Apply, Learn };

  void step(std::size_t index) {
    const WorkerId worker = workerAt(index);
    auto& [next, read] = buyers[index];
    switch (next) {
      case Next::Read: story.note(worker, Kind::RequestBegan).read(worker, read = stock); break;
      case Next::Send: story.send(worker, Step::Write, read - 1); break;
      case Next::Apply:
        stock = read - 1;
        ++applied;
        break;
      case Next::Learn:
        story.add({.worker = worker, .value = read - 1, .kind = Kind::StockWritten});
        story.answer(worker, Step::Write, Status::Ok, read - 1).note(worker, Kind::RequestEnded);
    }
    next = static_cast<Next>((static_cast<int>(next) + 1) % 4);
  }

  /// The buyer's write has been sent, and it will never hear whether it was applied.
  void loseWrite(std::size_t index) {
    story.answer(workerAt(index), Step::Write, Status::ConnectionLost, buyers[index].second - 1)
        .note(workerAt(index), Kind::RequestEnded);
    buyers[index].first = Next::Read;
  }

  Story story{3, {}};
  std::array<std::pair<Next, std::int32_t>, 3> buyers{};
  std::int32_t stock = 50;
  std::int32_t applied = 0;
};

}  // namespace

class VerdictsTest : public QObject {
  Q_OBJECT
 private slots:
  void holdsThatFollowEachOtherAreExclusive() {
    const Report report = Story{2}.ask(w1).grant(w1).ask(w2).release(w1).grant(w2).report();
    QCOMPARE(report.verdicts().exclusion, Verdict::Ok);
    QCOMPARE(report.mostHolders, 1);
  }

  void aDeathEndsAHold() {
    QCOMPARE(
        Story{2}.ask(w1).grant(w1).add(death(w1)).ask(w2).grant(w2).report().verdicts().exclusion,
        Verdict::Ok);
  }

  void aGrantWithinTheIntervalOfADeathIsUnknown() {
    const Report report = Story{2}.ask(w1).grant(w1).ask(w2).grant(w2).add(death(w1, 3ms)).report();
    QCOMPARE(report.verdicts().exclusion, Verdict::Unknown);
    QCOMPARE(report.mostHolders, 1);
    QVERIFY(report.findings.empty());
  }

  void aGrantCertainlyBeforeTheDeathIsAViolation() {
    const Report report =
        Story{2}.ask(w1).grant(w1).ask(w2).grant(w2).add(death(w1, 500us)).report();
    QCOMPARE(report.verdicts().exclusion, Verdict::Violated);
    QCOMPARE(report.findings.at(0).workers, (std::vector{w1, w2}));
  }

  void exclusionAgreesWithBruteForce() {
    QVERIFY(holds([] {
      struct Hold {
        Time from;
        Time certainlyUntil = Time::max();
        Time possiblyUntil = Time::max();
      };
      Story story{3};
      std::vector<Hold> all;
      std::array<std::optional<std::size_t>, 3> open;
      for (int left = *rc::gen::inRange(0, 12); left > 0; --left) {
        const auto index = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 3));
        if (!open[index]) {
          open[index] = all.size();
          all.push_back({story.grant(workerAt(index)).now()});
          continue;
        }
        Hold& hold = all[*std::exchange(open[index], {})];
        const auto lag = *rc::gen::element(0us, 0us, 1500us, 4500us);
        hold.possiblyUntil = lag == 0us ? story.note(workerAt(index), Kind::ReleaseBegan).now()
                                        : story.add(death(workerAt(index), lag)).now();
        hold.certainlyUntil = hold.possiblyUntil - lag;
      }
      const auto mostAtOnce = [&](Time Hold::* until) {
        std::int64_t most = 0;
        for (const Hold& hold : all) {
          most = std::max(most, 1 + std::ranges::count_if(all, [&](const Hold& other) {
                                  return other.from < hold.from && other.*until >= hold.from;
                                }));
        }
        return most;
      };
      const Report report = story.report();
      RC_ASSERT(report.mostHolders == mostAtOnce(&Hold::certainlyUntil));
      RC_ASSERT(report.verdicts().exclusion == (report.mostHolders > 1 ? Verdict::Violated
                                                : mostAtOnce(&Hold::possiblyUntil) > 1
                                                    ? Verdict::Unknown
                                                    : Verdict::Ok));
    }));
  }

  void stuckAgreesWithBruteForce() {
    QVERIFY(holds([] {
      // Worker 1 has the lock. Whatever else happens, only it or its lease can let worker 2 in.
      const auto lease = *rc::gen::element(Lease::None, Lease::Ttl, Lease::Session);
      const auto fate = *rc::gen::element(Kind::Heartbeat, Kind::Paused, Kind::Died);
      const bool comesBack = fate != Kind::Heartbeat && *rc::gen::arbitrary<bool>();
      const bool triedAgain = *rc::gen::arbitrary<bool>();
      Story story{2};
      failTry(story.ask(w1).create(w1, lease).grant(w1).note(w2, Kind::RequestBegan), w2);
      const Fault fault{.kind = fate == Kind::Died ? FaultKind::Kill : FaultKind::Pause,
                        .worker = w1,
                        .lasts = comesBack ? 1min : 0min};
      if (fate != Kind::Heartbeat) story.add(faultEvent(fault, -1));
      story.note(w1, fate);
      if (triedAgain) failTry(story, w2);
      const bool stuck =
          fate != Kind::Heartbeat && !comesBack && lease == Lease::None && triedAgain;
      RC_ASSERT(progressAfterSurvey(story) == (stuck ? Verdict::Violated : Verdict::Ok));
    }));
  }

  void withWritesInDoubtTheVerdictIsNeverWrong() {
    QVERIFY(holds([] {
      Shop shop;
      const auto stepAny = [&](std::size_t buyer) {
        const Shop::Next next = shop.buyers[buyer].first;
        const bool sent = next == Shop::Next::Apply || next == Shop::Next::Learn;
        sent && *rc::gen::resize(100, rc::gen::inRange(0, 5)) == 0 ? shop.loseWrite(buyer)
                                                                   : shop.step(buyer);
      };
      const int burst = *rc::gen::element(1, 4, 4);
      for (int left = *rc::gen::inRange(0, 20); left > 0; --left) {
        const auto buyer = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 3));
        for (int i = 0; i < burst; ++i) stepAny(buyer);
      }
      for (std::size_t buyer = 0; buyer < 3; ++buyer) {
        while (shop.buyers[buyer].first != Shop::Next::Read) stepAny(buyer);
      }
      const Report report = shop.story.end(shop.stock).report();
      const std::int64_t lost = shop.applied - (50 - shop.stock);
      RC_ASSERT(report.lostUpdates <= lost);
      RC_ASSERT(report.verdicts().stock != (lost > 0 ? Verdict::Ok : Verdict::Violated));
      RC_ASSERT((report.verdicts().stock == Verdict::Violated) == (report.lostUpdates > 0));
    }));
  }

  void aLostUpdatePointsToItsReadsAndWrites() {
    Story story{2, {}};
    const Time firstRead = story.read(w1, 50).now();
    const Time secondRead = story.read(w2, 50).now();
    const Finding finding = story.write(w1, 49).write(w2, 49).report().findings.at(0);
    QCOMPARE(finding.reads, (std::vector{firstRead, secondRead}));
    QCOMPARE(finding.writes, (std::vector<Time>{secondRead + 2ms, secondRead + 5ms}));
  }

  void aForeignReleaseIsNamedAsTheCause() {
    Story story{3};
    story.ask(w1)
        .create(w1, Lease::None)
        .grant(w1)
        .ask(w2)
        .remove(w1, Removal::Released, w2)
        .ask(w3)
        .grant(w3);
    const Report report = story.report();
    QCOMPARE(report.foreignReleases, 1);
    QCOMPARE(QString::fromStdString(render(report.findings.at(1).cause.text)),
             "Worker 2 failed to get the lock, then deleted worker 1's at 0.009 s, so worker 3 "
             "got in.");
  }

  void onlyTheFirstHundredFindingsOfAKindAreKept() {
    Story story{2};
    story.ask(w1).grant(w1);
    for (int i = 0; i < 150; ++i) story.ask(w2).grant(w2).release(w2);
    QCOMPARE(story.report().findings.size(), 100U);
  }

  void lostUpdatesAreTheWritesLessTheFall() {
    QVERIFY(holds([] {
      Shop shop;
      // Whole sales at a time make runs with no race likely too.
      const int burst = *rc::gen::element(1, 2, 4);
      for (int left = *rc::gen::inRange(0, 40); left > 0; --left) {
        const auto buyer = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 3));
        for (int i = 0; i < burst; ++i) shop.step(buyer);
      }
      for (std::size_t buyer = 0; buyer < 3; ++buyer) {
        while (shop.buyers[buyer].first != Shop::Next::Read) shop.step(buyer);
      }
      const Report report = shop.story.end(shop.stock).report();
      const std::int64_t lost = shop.applied - (50 - shop.stock);
      RC_ASSERT(report.lostUpdates == lost);
      RC_ASSERT(report.verdicts().stock == (lost > 0 ? Verdict::Violated : Verdict::Ok));
      RC_ASSERT(report.findings.empty() == (lost == 0));
    }));
  }

  void aWriteInDoubtIsHarmlessIfNoneRepeatsIt() {
    for (const std::int32_t final : {50, 49}) {
      Story story{1};
      story.ask(w1)
          .read(w1, 50)
          .send(w1, Step::Write, 49)
          .answer(w1, Step::Write, Status::Unanswered, 49);
      const Report report = story.end(final).report();
      QCOMPARE(report.verdicts().stock, Verdict::Ok);
      QCOMPARE(report.requests, (Tally{.started = 1, .inDoubt = 1}));
    }
  }

  void aWriteInDoubtCanHideALostUpdate() {
    const auto doubtThenSell = [] {
      Story story{2};
      story.ask(w1)
          .read(w1, 50)
          .send(w1, Step::Write, 49)
          .answer(w1, Step::Write, Status::Unanswered, 49);
      return story.ask(w2).read(w2, 50).write(w2, 49).ask(w2).read(w2, 49).write(w2, 48);
    };
    QCOMPARE(doubtThenSell().end(48).report().verdicts().stock, Verdict::Unknown);
    const Report landedLate = doubtThenSell().end(49).report();
    QCOMPARE(landedLate.verdicts().stock, Verdict::Violated);
    QCOMPARE(landedLate.findings.at(0).workers, std::vector{w1});
  }

  void aStockChangedFromOutsideIsUnknownNotViolated() {
    for (const std::int32_t restocked : {50, 70}) {
      Story story{1};
      story.ask(w1).read(w1, 50).write(w1, 49).ask(w1).read(w1, restocked).write(w1, restocked - 1);
      QCOMPARE(story.end(restocked - 1).report().verdicts().stock, Verdict::Unknown);
    }
  }

  void aStockThatWasNeverReadBackIsUnknown() {
    Story story{1};
    story.add(Event{.kind = Kind::RunEnded}.with(Ending::Failed));
    QCOMPARE(story.report().verdicts(),
             (Verdicts{Verdict::Ok, Verdict::Unknown, Verdict::Unknown}));
  }

  void aPollerIsStuckOnlyAfterAFreshTry() {
    Story story = deadHolder(Lease::None);
    QCOMPARE(progressAfterSurvey(story), Verdict::Ok);
    QCOMPARE(progressAfterSurvey(failTry(story, w2)), Verdict::Violated);
  }

  void aLeaseOrAFaultToComeIsNotStuck() {
    Story leased = deadHolder(Lease::Ttl);
    QCOMPARE(progressAfterSurvey(failTry(leased, w2)), Verdict::Ok);
    Story ephemeral = deadHolder(Lease::Session);
    QCOMPARE(progressAfterSurvey(failTry(ephemeral, w2)), Verdict::Ok);
    Story rescued =
        deadHolder(Lease::None, {.faults = {{.kind = FaultKind::ExpiryOn, .at = 1min}}});
    QCOMPARE(progressAfterSurvey(failTry(rescued, w2)), Verdict::Ok);
  }

  void aSleeperIsStuckOnlyAfterARoundTrip() {
    Story story = deadHolder(Lease::None);
    story.add(Event{.worker = w2, .kind = Kind::Slept}.with(Sleep::UntilNotified));
    QCOMPARE(progressAfterSurvey(story), Verdict::Ok);
    QCOMPARE(progressAfterSurvey(story.note(w2, Kind::Probed)), Verdict::Violated);
  }

  void aClickWithdrawsStuck() {
    Story story = deadHolder(Lease::None);
    QCOMPARE(progressAfterSurvey(failTry(story, w2)), Verdict::Violated);
    const Time stuck = story.now();
    story.add(Event{.number = -1, .kind = Kind::FaultFired}.with(FaultKind::ExpiryOn));
    QCOMPARE(story.report().verdicts().progress, Verdict::Unknown);
    QVERIFY(story.report().findings.empty());
    QCOMPARE(story.grant(w2).report().verdicts().progress, Verdict::Ok);
    QCOMPARE(story.record().analysis().verdictsAt(stuck).progress, Verdict::Violated);
  }

  void onlyACertainlyEarlierRequestIsOvertaken() {
    Story together{2};
    together.note(w1, Kind::RequestBegan)
        .send(w1, Step::Acquire)
        .ask(w2)
        .answer(w1, Step::Acquire)
        .grant(w2);
    QCOMPARE(together.report().overtakenShare, 0.0);
    QCOMPARE(Story{2}.ask(w1).ask(w2).grant(w2).release(w2).grant(w1).report().overtakenShare, 0.5);
    QCOMPARE(Story{2}.ask(w1).add(death(w1)).ask(w2).grant(w2).report().overtakenShare, 0.0);
  }

  void starvingChangesNoVerdict() {
    Story story{2};
    story.ask(w1);
    for (int i = 0; i < 4; ++i) story.ask(w2).grant(w2).release(w2);
    QVERIFY(story.report().findings.empty());
    const Report report = story.ask(w2).grant(w2).report();
    QCOMPARE(report.findings.at(0).kind, FindingKind::Starved);
    QCOMPARE(report.verdicts(), Verdicts{});
    QCOMPARE(report.workers[0].longestWait, story.now() - 2ms);
  }
};

LOCKLAB_TEST(VerdictsTest)
#include "verdicts_test.moc"
