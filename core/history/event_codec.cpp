#include "core/history/event_codec.h"

#include <array>
#include <bit>
#include <utility>

#include "core/history/bytes.h"

namespace locklab {
namespace {

/// The members of an event that are coded against the last event of the same kind.
using Fields = std::array<std::uint32_t, 13>;
constexpr std::size_t mostKinds = 64;

template <class Byte>
std::uint32_t inByte(int place, Byte value) {
  return static_cast<std::uint32_t>(value) << (8 * place);
}

template <class Byte>
Byte byteAt(int place, std::uint32_t field) {
  return static_cast<Byte>(field >> (8 * place) & 0xff);
}

// Most ids are the worker's own, whose number plus 1 changes places with 0.
std::uint32_t swapOwn(std::uint32_t code, WorkerId worker) {
  const std::uint32_t own = static_cast<std::uint32_t>(worker) + 1;
  return code == own ? 0 : code == 0 ? own : code;
}

// Those that change most often come first, so that the mask of changes is mostly one byte.
Fields fieldsOf(const Event& event) {
  const std::uint32_t owner =
      swapOwn(static_cast<std::uint32_t>(event.id.worker) + 1, event.worker);
  return {static_cast<std::uint32_t>(event.worker),
          event.id.serial,
          static_cast<std::uint32_t>(event.number),
          static_cast<std::uint32_t>(event.command),
          static_cast<std::uint32_t>(event.content),
          static_cast<std::uint32_t>(event.value),
          inByte(0, event.detail) | inByte(1, event.step) | inByte(2, event.purpose) |
              inByte(3, event.server),
          event.line | inByte(2, event.lock),
          static_cast<std::uint32_t>(event.name),
          owner,
          event.lagUs,
          static_cast<std::uint32_t>(event.version),
          inByte(0, event.form) | inByte(1, event.mode)};
}

void setFields(Event& event, const Fields& fields) {
  event.worker = static_cast<WorkerId>(fields[0]);
  event.id = {static_cast<WorkerId>(swapOwn(fields[9], event.worker) - 1), fields[1]};
  event.number = static_cast<std::int32_t>(fields[2]);
  event.command = static_cast<TextId>(fields[3]);
  event.content = static_cast<TextId>(fields[4]);
  event.value = static_cast<std::int32_t>(fields[5]);
  event.detail = byteAt<std::uint8_t>(0, fields[6]);
  event.step = byteAt<Step>(1, fields[6]);
  event.purpose = byteAt<Purpose>(2, fields[6]);
  event.server = byteAt<Server>(3, fields[6]);
  event.line = static_cast<std::uint16_t>(fields[7]);
  event.lock = static_cast<LockId>(fields[7] >> 16);
  event.name = static_cast<TextId>(fields[8]);
  event.lagUs = fields[10];
  event.version = static_cast<std::int32_t>(fields[11]);
  event.form = byteAt<Form>(0, fields[12]);
  event.mode = byteAt<Mode>(1, fields[12]);
}

/// Like goes with like, so that the noise in the times does not break up what repeats.
template <class Column>
struct Columns {
  void forEach(const auto& use) {
    use(times);
    use(heads);
    for (Column& column : steps) use(column);
  }

  Column times;
  /// Each event's kind, and a bit for each field that has changed.
  Column heads;
  std::array<Column, Fields{}.size()> steps;
};

}  // namespace

void encodeEvents(std::span<const Event> events, std::string& bytes) {
  constexpr std::size_t longestNumber = 10;
  const std::size_t room = events.size() * longestNumber;
  thread_local std::vector<char> scratch;
  scratch.resize(std::max(scratch.size(), room * (2 + Fields{}.size())));
  char* begin = scratch.data();
  Columns<char*> ends;
  ends.forEach([&](char*& end) { end = std::exchange(begin, begin + room); });

  std::array<Fields, mostKinds> lastOfKind{};
  Time lastAt{};
  for (const Event& event : events) {
    const Fields fields = fieldsOf(event);
    Fields& last = lastOfKind[static_cast<std::size_t>(event.kind) % mostKinds];
    std::uint32_t changed = 0;
#pragma GCC unroll 13
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i] == last[i]) continue;
      changed |= 1U << i;
      ends.steps[i] = putNumberAt(ends.steps[i], codeOfStep(last[i], fields[i]));
    }
    ends.times = putNumberAt(ends.times, (event.at - std::exchange(lastAt, event.at)).count());
    *ends.heads++ = static_cast<char>(event.kind);
    ends.heads = putNumberAt(ends.heads, changed);
  }
  begin = scratch.data();
  ends.forEach([&](char* end) { putText(bytes, {std::exchange(begin, begin + room), end}); });
}

void decodeEvents(std::string_view bytes, std::span<Event> events) {
  ByteReader whole{bytes};
  Columns<ByteReader> columns;
  columns.forEach([&](ByteReader& column) { column = ByteReader{whole.text()}; });
  whole.expectEnd();
  std::array<Fields, mostKinds> lastOfKind{};
  Time at{};
  for (Event& event : events) {
    event.at = at += Time{columns.times.number((latestTime - at).count())};
    event.kind = static_cast<Kind>(columns.heads.byte());
    Fields& fields = lastOfKind[static_cast<std::size_t>(event.kind) % mostKinds];
    for (auto changed = columns.heads.number((1U << fields.size()) - 1); changed != 0;
         changed &= changed - 1) {
      const int i = std::countr_zero(changed);
      columns.steps[i].step(fields[i]);
    }
    setFields(event, fields);
  }
  columns.forEach([](const ByteReader& column) { column.expectEnd(); });
}

}  // namespace locklab
