#include "core/run/ledger.h"

#include <QTest>

#include "core/text/describe.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr Name lockOf(WorkerId worker) {
  return {Object::Lock, {worker, 1}};
}

/// Feeds a ledger, and lists what it says about the server.
struct Books {
  void accept(Event event) {
    event.at = now += 1ms;
    ledger.accept(event);
  }
  void send(WorkerId worker, Op op, Step step) {
    accept(Event{.worker = worker, .kind = Kind::Called, .op = op, .step = step}.about(
        lockOf(worker)));
  }
  void sendCreate(WorkerId worker) { send(worker, Op::ZkCreate, Step::Acquire); }
  void sendDelete(WorkerId worker) { send(worker, Op::ZkDelete, Step::Release); }
  void created(WorkerId worker, std::int32_t ttlMs = 0) {
    accept(Event{.worker = worker, .value = ttlMs, .kind = Kind::EntryCreated, .op = Op::ZkCreate}
               .about(lockOf(worker))
               .with(ttlMs > 0 ? Lease::Ttl : Lease::None));
    accept({.worker = worker, .kind = Kind::Answered, .op = Op::ZkCreate});
  }
  void deleted(WorkerId worker) {
    accept(Event{.worker = worker, .kind = Kind::EntryRemoved, .op = Op::ZkDelete}.about(
        lockOf(worker)));
  }
  void take(WorkerId worker, std::int32_t ttlMs = 0) {
    sendCreate(worker);
    created(worker, ttlMs);
  }
  bool survey(std::vector<Sighting> entries, std::optional<Time> since = {}) {
    const Time began = since.value_or(now + 1ms);
    return ledger.reconcile({began, std::move(entries), 50}, now += 2ms);
  }

  void commit(const Event& event) {
    state.apply(event);
    if (event.kind == Kind::Called ||
        (event.kind == Kind::Answered && event.as<Status>() == Status::Ok))
      return;
    const bool foreign = event.kind == Kind::EntryRemoved && event.worker != WorkerId::None &&
                         event.worker != event.id.worker;
    lines << QString{"%1: %2%3"}
                 .arg(number(subjectOf(event)))
                 .arg(render(describe(event)).c_str(), foreign ? " by another" : "");
  }

  State state{Scenario{}};
  Ledger ledger{state, [this](const Event& event) { commit(event); }};
  Time now{};
  QStringList lines;
};

}  // namespace

class LedgerTest : public QObject {
  Q_OBJECT
 private slots:
  void aSuccessorsCreateCanBeReadBeforeTheRelease() {
    Books books;
    books.take(w1);
    books.sendDelete(w1);
    books.take(w2);
    books.deleted(w1);
    QCOMPARE(books.lines, (QStringList{"1: lock created for w1-1", "1: lock deleted",
                                       "2: lock created for w2-1"}));
    QCOMPARE(books.state.owner(), w2);
  }

  void aSuccessorsCreateShowsThatATtlRanOut() {
    Books books;
    books.take(w1, 100);
    books.now += 100ms;
    books.take(w2);
    QCOMPARE(books.lines.at(1), "1: lock expired");
  }

  void aCreateThatIsReadLateDoesNotOustTheOwner() {
    Books books;
    books.sendCreate(w1);
    books.now += 1s;
    books.take(w2);
    books.created(w1, 100);
    QCOMPARE(books.state.owner(), w2);
  }

  void aBlindDeleteAfterExpiryRemovesAnothersLock() {
    Books books;
    books.take(w1, 100);
    books.now += 1s;
    books.take(w2);
    books.sendDelete(w1);
    books.deleted(w1);
    QCOMPARE(books.lines.last(), "2: lock deleted by another");
  }

  void aSlowDeleteRemovesALockThatCameWhileItTravelled() {
    Books books;
    books.take(w1, 100);
    books.now += 1s;
    books.survey({});
    books.sendDelete(w1);
    books.take(w2);
    books.deleted(w1);
    QCOMPARE(books.lines.last(), "2: lock deleted by another");
  }

  void aBlindDeleteIsCountedOnceIfItsSuccessorReportsFirst() {
    Books books;
    books.take(w1, 100);
    books.now += 1s;
    books.take(w2);
    books.sendDelete(w1);
    books.take(w3);
    books.deleted(w1);
    QCOMPARE(books.lines.mid(3),
             (QStringList{"2: lock deleted by another", "3: lock created for w3-1"}));
  }

  void aSurveyFindsWhatNoWorkerReports() {
    Books books;
    QVERIFY(!books.survey({{lockOf(w1), Lease::None}}));
    QVERIFY(books.survey({{lockOf(w1), Lease::None}}));
    QVERIFY(!books.survey({{lockOf(w1), Lease::Ttl, 2s}}));
    QVERIFY(!books.survey({}));
    QCOMPARE(books.lines, (QStringList{"1: lock created for w1-1", "1: lock now expires in 2 s",
                                       "1: lock removed from outside the lab"}));
  }

  void aSurveyNeverUndoesFresherNews() {
    Books books;
    books.take(w1);
    books.survey({}, 0s);
    QCOMPARE(books.state.owner(), w1);

    const Time began = books.now;
    books.sendDelete(w1);
    books.deleted(w1);
    books.survey({{lockOf(w1), Lease::None}}, began);
    QVERIFY(books.state.entries.empty());
  }

  void aDeathLeavesItsCallsInDoubtOnce() {
    Books books;
    books.send(w1, Op::Ping, Step::Read);
    books.accept({.worker = w1, .kind = Kind::Died});
    books.accept({.worker = w1, .kind = Kind::Died});
    books.ledger.closeCalls(books.now);
    QCOMPARE(books.lines,
             (QStringList{"1: ping → no answer, in doubt", "1: killed (sockets cut)"}));
  }
};

QTEST_GUILESS_MAIN(LedgerTest)
#include "ledger_test.moc"
