#include "core/formats/export_support.h"
#include "core/history/names.h"
#include "core/scenario/words.h"
#include "core/text/describe.h"

namespace locklab {
namespace {

std::string_view nameOf(Kind kind) {
  switch (kind) {
    case Kind::Joined: return "joined";
    case Kind::RequestBegan: return "request-began";
    case Kind::Called: return "called";
    case Kind::Answered: return "answered";
    case Kind::Slept: return "slept";
    case Kind::Granted: return "granted";
    case Kind::WorkBegan: return "work-began";
    case Kind::ReleaseBegan: return "release-began";
    case Kind::RequestEnded: return "request-ended";
    case Kind::Finished: return "finished";
    case Kind::StepReached: return "step-reached";
    case Kind::Paused: return "paused";
    case Kind::Resumed: return "resumed";
    case Kind::Died: return "died";
    case Kind::SessionOpened: return "session-opened";
    case Kind::Heartbeat: return "heartbeat";
    case Kind::SessionLost: return "session-lost";
    case Kind::Probed: return "probed";
    case Kind::EntryCreated: return "entry-created";
    case Kind::EntryRenewed: return "entry-renewed";
    case Kind::EntryRemoved: return "entry-removed";
    case Kind::WatchSet: return "watch-set";
    case Kind::WatchFired: return "watch-fired";
    case Kind::StockWritten: return "stock-written";
    case Kind::StockSeen: return "stock-seen";
    case Kind::Surveyed: return "surveyed";
    case Kind::FaultFired: return "fault-fired";
    case Kind::FaultMissed: return "fault-missed";
    case Kind::StartedOver: return "started-over";
    case Kind::CutOff: return "cut-off";
    case Kind::Delayed: return "delayed";
    case Kind::ClockJumped: return "clock-jumped";
    case Kind::Disconnected: return "disconnected";
    case Kind::DataSet: return "data-set";
    case Kind::DataRemoved: return "data-removed";
    case Kind::TakeBegan: return "take-began";
    case Kind::GaveUp: return "gave-up";
    case Kind::Served: return "served";
    case Kind::Abandoned: return "abandoned";
    case Kind::LockLost: return "lock-lost";
    case Kind::Printed: return "printed";
    case Kind::DriverFailed: return "error";
    case Kind::Stood: return "stood";
    case Kind::MoveMissed: return "move-missed";
    case Kind::RunEnded: break;
  }
  return "run-ended";
}

std::string_view nameOf(Status status) {
  switch (status) {
    case Status::Ok: return "ok";
    case Status::Refused: return "refused";
    case Status::Missing: return "missing";
    case Status::SessionExpired: return "session-expired";
    case Status::ConnectionLost: return "connection-lost";
    case Status::Unanswered: return "unanswered";
    case Status::Fenced: return "fenced";
    case Status::TimedOut: return "timed-out";
    case Status::RolledBack: return "rolled-back";
    case Status::Busy: return "busy";
    case Status::Failed: break;
  }
  return "failed";
}

std::string numberUnlessZero(std::int64_t number) {
  return number == 0 ? "" : csvCell(fmt::to_string(number));
}

// The stock that the event read or wrote.
std::string stockIn(const Event& event) {
  const bool isCall = event.kind == Kind::Called || event.kind == Kind::Answered;
  const bool wasRead =
      event.kind == Kind::Answered && readsStock(event) && event.as<Status>() == Status::Ok;
  const bool has = wasRead || (isCall && writesStock(event)) || event.kind == Kind::StockWritten ||
                   event.kind == Kind::StockSeen;
  return has ? csvCell(fmt::to_string(event.value)) : "";
}

void writeRow(TextOutput& output, const Event& event, const RunHeader& run) {
  const Texts& texts = *run.texts;
  const bool isOfATake = beginsATake(event.kind) || event.kind == Kind::Granted ||
                         event.kind == Kind::GaveUp || event.kind == Kind::ReleaseBegan;
  const bool hasStep = event.kind == Kind::Called || event.kind == Kind::Answered ||
                       event.kind == Kind::Slept || event.kind == Kind::StepReached;
  output.print(
      "{}.{:09},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", event.at / 1s, (event.at % 1s).count(),
      numberUnlessZero(number(event.worker)), nameOf(event.kind), hasStep ? nameOf(event.step) : "",
      event.kind == Kind::Answered ? nameOf(event.as<Status>()) : "",
      csvCell(shortName(texts[event.name])),
      event.id.worker == WorkerId::None ? "" : csvCell(toText(event.id)), stockIn(event),
      numberUnlessZero(event.lagUs), numberUnlessZero(event.line),
      csvCell(render(describe(event, texts))),
      isOfATake || isAboutAnItem(event.kind) ? csvCell(run.lockNames[indexOf(event.lock)]) : "",
      isOfATake ? nameOf(event.mode) : "");
}

}  // namespace

void writeCsv(const RunRecord& record, Interval interval, std::ostream& out,
              const Progress& progress) {
  const Excerpt excerpt{record.history(), interval};
  TextOutput output{out};
  output.print("time_s,worker,event,step,status,name,request,stock,lag_us,line,text,lock,mode\r\n");
  Stage stage{progress, excerpt.end - std::min(excerpt.first, excerpt.end)};
  for (std::size_t i = excerpt.first; i < excerpt.end; ++i) {
    stage.reach(i - excerpt.first);
    writeRow(output, record.history()[i], record.header());
  }
  output.flush();
  stage.finish();
}

}  // namespace locklab
