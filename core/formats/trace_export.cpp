#include "core/formats/export_support.h"
#include "core/formats/json_text.h"
#include "core/formats/trace_slices.h"
#include "core/text/describe.h"

namespace locklab {
namespace {

// Whole microseconds, so that a start and a length add up exactly and slices still nest.
std::int64_t micros(Time time) {
  return time / 1us;
}

std::string textOf(const Event& event, const RunRecord& record) {
  return jsonString(render(describe(event, record.texts())));
}

struct Label {
  std::string_view category;
  std::string_view name;
};

Label labelOf(const Slice& slice) {
  switch (slice.type) {
    case Slice::Type::Request: return {"request", "request"};
    case Slice::Type::Wait: return {"lock", "wait"};
    case Slice::Type::Hold: return {"lock", "hold"};
    case Slice::Type::Release: return {"lock", "release"};
    case Slice::Type::Call: return {"call", nameOf(slice.step)};
    case Slice::Type::Sleep: return {"idle", "sleep"};
    case Slice::Type::Work: return {"idle", "work"};
    case Slice::Type::Paused: return {"trouble", "paused"};
    case Slice::Type::Dead: break;
  }
  return {"trouble", "dead"};
}

void writeNames(TextOutput& output, const RunHeader& header) {
  const Scenario& scenario = header.scenario;
  output.print(R"({{"displayTimeUnit":"ms","otherData":{{"title":{},"recipe":{},"engine":{}}},)"
               R"("traceEvents":[)"
               "\n"
               R"({{"ph":"M","name":"process_name","pid":1,"tid":0,"args":{{"name":{}}}}})",
               jsonString(scenario.title), jsonString(scenario.recipe), jsonString(header.engine),
               jsonString(scenario.title.empty() ? scenario.recipe : scenario.title));
  for (std::int32_t worker = 1; worker <= scenario.workerCount; ++worker) {
    output.print(
        ",\n"
        R"({{"ph":"M","name":"thread_name","pid":1,"tid":{0},"args":{{"name":"worker {0}"}}}})",
        worker);
  }
}

void writeSlice(TextOutput& output, const Slice& slice, const Excerpt& excerpt,
                const RunRecord& record, bool namesLocks) {
  if (slice.begin < excerpt.from && slice.end <= excerpt.from) return;
  const std::int64_t begin = micros(std::max(slice.begin, excerpt.from));
  const Label label = labelOf(slice);
  output.print(
      ",\n"
      R"({{"ph":"X","cat":"{}","name":"{}","pid":1,"tid":{},"ts":{},"dur":{})",
      label.category, label.name, number(slice.worker), begin,
      micros(std::min(slice.end, excerpt.to)) - begin);
  if (label.category == "lock" && !namesLocks) {
    output.print("}}");
  } else if (label.category == "lock") {
    const Event event = record.history()[slice.event];
    output.print(R"(,"args":{{"lock":{},"mode":"{}"}}}})",
                 jsonString(record.header().lockNames[indexOf(event.lock)]), nameOf(event.mode));
  } else {
    output.print(R"(,"args":{{"text":{}}}}})", textOf(record.history()[slice.event], record));
  }
}

void writeFlow(TextOutput& output, const Flow& flow, std::int64_t id) {
  output.print(
      ",\n"
      R"({{"ph":"s","cat":"wake-up","name":"wake-up","id":{0},"pid":1,"tid":{1},"ts":{2}}},)"
      "\n"
      R"({{"ph":"f","bp":"e","cat":"wake-up","name":"wake-up","id":{0},"pid":1,"tid":{3},"ts":{4}}})",
      id, number(flow.from), micros(flow.releasedAt), number(flow.to), micros(flow.wokenAt));
}

void writeStock(TextOutput& output, Time at, std::int32_t stock) {
  output.print(
      ",\n"
      R"({{"ph":"C","name":"stock","pid":1,"tid":0,"ts":{},"args":{{"stock":{}}}}})",
      micros(at), stock);
}

void writeInstant(TextOutput& output, Label label, WorkerId worker, const Event& event,
                  const RunRecord& record) {
  output.print(
      ",\n"
      R"({{"ph":"i","s":"{}","cat":"{}","name":"{}","pid":1,"tid":{},"ts":{},)"
      R"("args":{{"text":{}}}}})",
      worker == WorkerId::None ? 'p' : 't', label.category, label.name, number(worker),
      micros(event.at), textOf(event, record));
}

void writeMoments(TextOutput& output, const RunRecord& record, const Excerpt& excerpt,
                  Stage stage) {
  const History& history = record.history();
  writeStock(output, excerpt.from, Cursor{history}.moveTo(excerpt.from - 1ns).stock);
  for (std::size_t i = excerpt.first; i < excerpt.end; ++i) {
    stage.reach(i);
    const Event event = history[i];
    if (event.kind == Kind::StockWritten || event.kind == Kind::StockSeen) {
      writeStock(output, event.at, event.value);
    } else if (event.kind == Kind::FaultFired) {
      writeInstant(output, {"fault", nameOf(event.as<FaultKind>())}, event.worker, event, record);
    } else if (event.kind == Kind::EntryRemoved && event.as<Removal>() != Removal::Released &&
               history.latest().has(event.id.worker)) {
      writeInstant(output, {"lease", "lease lost"}, event.id.worker, event, record);
    }
  }
}

void writeSpans(TextOutput& output, const RunRecord& record, const Excerpt& excerpt,
                const Progress& progress) {
  TraceSlices trace{record.header()};
  Stage slicing{progress, excerpt.end, 0, 0.1};
  for (std::size_t i = 0; i < excerpt.end; ++i) {
    slicing.reach(i);
    trace.add(record.history()[i]);
  }

  Stage writing{progress, trace.slices().size() + trace.flows().size(), 0.1, 0.9};
  std::size_t done = 0;
  const bool namesLocks = record.header().hasNamedLocks() || record.header().scenario.hasReaders();
  for (const Slice& slice : trace.slices()) {
    writing.reach(done++);
    writeSlice(output, slice, excerpt, record, namesLocks);
  }
  std::int64_t id = 0;
  for (const Flow& flow : trace.flows()) {
    writing.reach(done++);
    if (flow.releasedAt >= excerpt.from) writeFlow(output, flow, ++id);
  }
}

}  // namespace

void writeTrace(const RunRecord& record, Interval interval, std::ostream& out,
                const Progress& progress) {
  const Excerpt excerpt{record.history(), interval};
  TextOutput output{out};
  writeNames(output, record.header());
  if (!excerpt.empty()) {
    writeSpans(output, record, excerpt, progress);
    writeMoments(output, record, excerpt, {progress, excerpt.end, 0.9, 1});
  }
  output.print("\n]}}\n");
  output.flush();
  if (progress) progress(1);
}

}  // namespace locklab
