#include "backends/feeds/interleaver.h"

#include <QTest>

#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Event callAt(Time at, WorkerId worker, std::int32_t number, std::optional<Status> answer = {}) {
  return Event{
      .at = at, .worker = worker, .number = number, .kind = answer ? Kind::Answered : Kind::Called}
      .with(answer.value_or(Status::Ok));
}

FedChange changeBy(WorkerId worker, std::int32_t call = 0) {
  return {.event = {.worker = worker, .kind = Kind::DataSet}, .call = call};
}

std::vector<Event> interleaved(const std::vector<Event>& events,
                               const std::vector<FedChange>& changes) {
  Interleaver interleaver{2};
  interleaver.add(events);
  interleaver.add(changes);
  std::vector<Event> all;
  interleaver.take(1h, all);
  return all;
}

std::vector<Time> timesOfChanges(const std::vector<Event>& events) {
  std::vector<Time> times;
  for (const Event& event : events) {
    if (event.kind == Kind::DataSet) times.push_back(event.at);
  }
  return times;
}

}  // namespace

class InterleaverTest : public QObject {
  Q_OBJECT

 private slots:
  void aChangeComesBetweenItsCallAndItsAnswer() {
    const auto events =
        interleaved({callAt(1ms, w1, 1), callAt(2ms, w1, 1, Status::Ok)}, {changeBy(w1)});
    QCOMPARE(events.at(1).kind, Kind::DataSet);
  }

  void theServersOrderIsKeptWhateverTheOrderOfTheCalls() {
    const auto events =
        interleaved({callAt(1ms, w1, 1), callAt(2ms, w2, 1)}, {changeBy(w2), changeBy(w1)});
    QCOMPARE(timesOfChanges(events), (std::vector<Time>{2ms, 2ms}));
    QCOMPARE(events.back().worker, w1);
  }

  void aRefusedCallChangedNothing() {
    const std::vector calls{callAt(1ms, w1, 1), callAt(2ms, w1, 1, Status::Refused),
                            callAt(3ms, w1, 2)};
    QCOMPARE(timesOfChanges(interleaved(calls, {changeBy(w1)})), std::vector<Time>{3ms});
    // Unless the server names it, as it does a script that refuses and joins a queue.
    QCOMPARE(timesOfChanges(interleaved(calls, {changeBy(w1, 1)})), std::vector<Time>{1ms});
  }

  void aTtlKeepsItsDeadline() {
    FedChange change = changeBy(w1);
    change.event.with(Lease::Ttl).value = 995;
    change.readAt = 6ms;
    QCOMPARE(interleaved({callAt(1ms, w1, 1)}, {change}).back().value, 1000);
  }

  void nothingGoesBeforeWhatHasBeenTaken() {
    Interleaver interleaver{2};
    std::vector<Event> events;
    interleaver.add(std::vector{callAt(1ms, w1, 1)});
    interleaver.take(5ms, events);
    interleaver.add(std::vector{changeBy(w1)});
    interleaver.take(6ms, events);
    QCOMPARE(timesOfChanges(events), std::vector<Time>{5ms});
  }
};

LOCKLAB_TEST(InterleaverTest)
#include "interleaver_test.moc"
