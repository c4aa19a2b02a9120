#include "core/recording/event_codec.h"

#include <array>
#include <utility>

#include "core/recording/bytes.h"

namespace locklab::recording {
namespace {

// Like goes with like, so that the noise in the times does not break up what repeats.
template <class Column>
struct Columns {
  Column time, lag, worker, shape, value, owner, serial, sequence;

  std::array<Column*, 8> all() {
    return {&time, &lag, &worker, &shape, &value, &owner, &serial, &sequence};
  }
};

/// The numbers of the last event of each kind, from which the next seldom differs by much.
struct Recent {
  std::uint32_t value = 0;
  std::uint32_t serial = 0;
  std::uint32_t sequence = 0;
};
using RecentByKind = std::array<Recent, 256>;

// Steps of 0, -1, 1, -2 and so on become 0, 1, 2, 3. They wrap, so every value has one.
void putStep(std::string& column, std::uint32_t& last, std::uint32_t next) {
  const std::uint32_t step = next - std::exchange(last, next);
  putNumber(column, (step << 1) ^ (0 - (step >> 31)));
}

std::uint32_t takeStep(ByteReader& column, std::uint32_t& last) {
  const auto code = static_cast<std::uint32_t>(column.number());
  return last += (code >> 1) ^ (0 - (code & 1));
}

void putShape(std::string& column, const Event& event) {
  column +=
      {static_cast<char>(event.kind), static_cast<char>(event.op), static_cast<char>(event.step),
       static_cast<char>(event.object), static_cast<char>(event.detail)};
  putNumber(column, event.line);
}

void takeShape(ByteReader& column, Event& event) {
  event.kind = static_cast<Kind>(column.byte());
  event.op = static_cast<Op>(column.byte());
  event.step = static_cast<Step>(column.byte());
  event.object = static_cast<Object>(column.byte());
  event.detail = column.byte();
  event.line = static_cast<std::uint16_t>(column.number(UINT16_MAX));
}

// Most names are the worker's own, which 0 stands for.
void putOwner(std::string& column, const Event& event) {
  const WorkerId owner = event.id.worker;
  putNumber(column, owner == event.worker ? 0 : static_cast<std::uint64_t>(owner) + 1);
}

WorkerId takeOwner(ByteReader& column, WorkerId worker) {
  const std::uint64_t code = column.number(std::uint64_t{UINT32_MAX} + 1);
  return code == 0 ? worker : static_cast<WorkerId>(code - 1);
}

}  // namespace

std::string encodeBatch(const Batch& batch) {
  Columns<std::string> columns;
  RecentByKind recents{};
  Time last{};
  for (const Event& event : batch.events) {
    Recent& recent = recents[static_cast<std::size_t>(event.kind)];
    putNumber(columns.time, (event.at - std::exchange(last, event.at)).count());
    putNumber(columns.lag, event.lagUs);
    putNumber(columns.worker, static_cast<std::uint64_t>(event.worker));
    putShape(columns.shape, event);
    putStep(columns.value, recent.value, event.value);
    putOwner(columns.owner, event);
    putStep(columns.serial, recent.serial, event.id.serial);
    putStep(columns.sequence, recent.sequence, event.sequence);
  }

  std::string content;
  putNumber(content, batch.events.size());
  putNumber(content, batch.until.count());
  putNumber(content, batch.wall ? batch.wall->count() + 1 : 0);
  for (const std::string* column : columns.all()) putText(content, *column);
  return content;
}

void decodeBatch(std::string_view content, Batch& batch) {
  ByteReader bytes{content};
  batch.events.resize(bytes.number(mostEventsInBlock));
  batch.until = Time{bytes.number(latestTime.count())};
  const std::uint64_t wall = bytes.number(latestTime.count());
  batch.wall = wall == 0 ? std::nullopt : std::optional{Duration{wall - 1}};
  Columns<ByteReader> columns;
  for (ByteReader* column : columns.all()) *column = ByteReader{bytes.text()};
  bytes.expectEnd();

  RecentByKind recents{};
  Time last{};
  for (Event& event : batch.events) {
    last += Time{columns.time.number((latestTime - last).count())};
    event.at = last;
    event.lagUs = static_cast<std::uint32_t>(columns.lag.number());
    event.worker = static_cast<WorkerId>(columns.worker.number());
    takeShape(columns.shape, event);
    Recent& recent = recents[static_cast<std::size_t>(event.kind)];
    event.value = static_cast<std::int32_t>(takeStep(columns.value, recent.value));
    event.id = {takeOwner(columns.owner, event.worker), takeStep(columns.serial, recent.serial)};
    event.sequence = static_cast<std::int32_t>(takeStep(columns.sequence, recent.sequence));
  }
  for (const ByteReader* column : columns.all()) column->expectEnd();
}

}  // namespace locklab::recording
