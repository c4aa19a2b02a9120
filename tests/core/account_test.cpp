#include "core/run/account.h"

#include <QTest>

#include "core/run/change_writer.h"
#include "core/run/sampler.h"
#include "core/text/describe.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Change lockWith(std::string_view value, Duration ttl = {}) {
  return {.key = "locklab:id:lock",
          .content = value,
          .lease = ttl > 0s ? Lease::Ttl : Lease::None,
          .ttl = ttl};
}

/// Feeds an account, and lists what it says about the server.
struct Books {
  explicit Books(bool isSampled) { run.isSampled = isSampled; }

  void accept(Event event) {
    event.at = now += 1ms;
    account.accept(event);
  }
  void send(WorkerId worker, Step step) {
    accept(
        {.worker = worker, .command = run.texts->add("DEL"), .kind = Kind::Called, .step = step});
  }
  void call(WorkerId worker, Step step) {
    send(worker, step);
    accept({.worker = worker, .kind = Kind::Answered, .step = step});
  }
  /// As a feed does.
  void tell(const Change& change, WorkerId author) {
    Event event = *writer.eventOf(change, Server::Redis, {});
    event.worker = author;
    accept(event);
  }
  void tellRemoved(Removal cause, WorkerId author) {
    tell({.key = "locklab:id:lock", .removal = cause}, author);
  }
  bool survey(const std::vector<Change>& found) {
    Survey survey{now + 1ms};
    for (const Change& change : found)
      survey.items.push_back(*writer.eventOf(change, Server::Redis, {}));
    return sampler.reconcile(survey, now += 2ms).isUnchanged;
  }

  void commit(const Event& event) {
    state.apply(event);
    sampler.note(event);
    if (event.kind == Kind::Called || event.kind == Kind::FaultFired ||
        (event.kind == Kind::Answered && event.as<Status>() == Status::Ok))
      return;
    lines << QString{"%1: %2"}
                 .arg(number(subjectOf(event)))
                 .arg(render(describe(event, *run.texts)).c_str());
    if (event.kind == Kind::EntryRemoved && event.worker != WorkerId::None)
      lines.back() += QString{" by %1"}.arg(number(event.worker));
  }

  RunHeader run{.lock = {OwnerRule::OneEntry, Server::Redis}, .runId = "id"};
  State state{run.scenario};
  Account account{run, state, [this](const Event& event) { commit(event); }};
  Sampler sampler{run, state, account};
  ChangeWriter writer{run};
  Time now{};
  QStringList lines;
};

}  // namespace

class AccountTest : public QObject {
  Q_OBJECT

 private slots:
  void anEntryBelongsToTheRequestInItsValueWhoeverWroteIt() {
    Books books{false};
    books.tell(lockWith("w1-1"), w1);
    books.tell(lockWith("w2-1"), w1);
    books.tell(lockWith("w3-1"), w3);
    QCOMPARE(books.lines, (QStringList{"1: lock created for w1-1", "1: lock deleted by 1",
                                       "2: lock created for w2-1", "2: lock overwritten by 3",
                                       "3: lock created for w3-1"}));
  }

  void anEntryThatNamesNobodyBelongsToItsAuthor() {
    Books books{false};
    books.accept({.worker = w2, .id = {w2, 7}, .kind = Kind::RequestBegan});
    books.tell(lockWith("locked"), w2);
    QCOMPARE(books.state.locks[0].ownersEntry()->id.request, (RequestId{w2, 7}));
  }

  void otherKeysAreDataAndTheStockIsNeither() {
    Books books{false};
    books.tell({.key = "locklab:id:lock:fence", .content = "7"}, w1);
    QCOMPARE(books.lines, QStringList{"0: lock:fence is now 7"});
    QVERIFY(books.state.locks[0].entries.empty());
    QVERIFY(!books.writer.eventOf({.key = "locklab:id:stock"}, Server::Redis, {}));
    QVERIFY(!books.writer.eventOf({.key = "locklab:other:lock"}, Server::Redis, {}));
  }

  void aRemovalByNoWorkerIsAFaultsOnlyIfOneHitItsOwner() {
    Books books{false};
    books.tell(lockWith("w1-1"), w1);
    books.accept(faultEvent({.kind = FaultKind::Remove, .worker = w1}, -1));
    books.tellRemoved(Removal::Released, {});
    books.tell(lockWith("w1-2"), w1);
    books.tellRemoved(Removal::Released, {});
    QCOMPARE(books.lines.at(1), "1: lock deleted by hand");
    QCOMPARE(books.lines.at(3), "1: lock removed from outside the lab");
  }

  void aDeathLeavesItsCallsInDoubtOnce() {
    Books books{false};
    books.send(w1, Step::Release);
    books.accept({.worker = w1, .kind = Kind::Died});
    books.accept({.worker = w1, .kind = Kind::Died});
    books.account.closeCalls(books.now);
    QCOMPARE(books.lines, (QStringList{"1: DEL → no answer, in doubt", "1: killed (sockets cut)"}));
  }

  void whatDiffersBetweenSurveysHasChanged() {
    Books books{true};
    QVERIFY(!books.survey({lockWith("w1-1")}));
    QVERIFY(books.survey({lockWith("w1-1")}));
    QVERIFY(!books.survey({lockWith("w1-1", 2s)}));
    QVERIFY(books.survey({lockWith("w1-1", 1998ms)}));
    QVERIFY(!books.survey({}));
    QCOMPARE(books.lines, (QStringList{"1: lock created for w1-1", "1: lock now expires in 2 s",
                                       "1: lock removed from outside the lab"}));
  }

  void aSampledRemovalHasAnAuthorOnlyIfOneCallFits_data() {
    QTest::addColumn<QList<int>>("releasers");
    QTest::addColumn<bool>("isDue");
    QTest::addColumn<QString>("line");
    QTest::newRow("its owner") << QList{1} << false << "1: lock deleted by 1";
    QTest::newRow("another") << QList{2} << false << "1: lock deleted by 2";
    QTest::newRow("its owner or another") << QList{1, 2} << false << "1: lock deleted";
    QTest::newRow("two others") << QList{2, 3} << false << "1: lock has gone";
    QTest::newRow("its TTL") << QList<int>{} << true << "1: lock expired";
    QTest::newRow("its TTL or another") << QList{2} << true << "1: lock has gone";
  }

  void aSampledRemovalHasAnAuthorOnlyIfOneCallFits() {
    QFETCH(QList<int>, releasers);
    QFETCH(bool, isDue);
    Books books{true};
    books.survey({lockWith("w1-1", 1s)});
    for (const int worker : releasers) books.call(static_cast<WorkerId>(worker), Step::Release);
    books.now += isDue ? 1s : 0s;
    books.survey({});
    QTEST(books.lines.last(), "line");
  }
};

LOCKLAB_TEST(AccountTest)
#include "account_test.moc"
