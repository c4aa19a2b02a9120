// The input's first byte says how deep it goes in, since no mutation gets past a checksum.

#include "core/history/bytes.h"
#include "core/recording/header_codec.h"
#include "core/recording/recording_reader.h"
#include "core/scenario/errors.h"
#include "tests/formats/fuzz/exercise.h"

using namespace locklab;
using namespace locklab::recording;

namespace {

const std::string& soundHeader() {
  static const std::string content = [] {
    RunHeader header{.lock = {OwnerRule::LowestSequence, Server::ZooKeeper}, .engine = "live"};
    header.scenario.recipe = "fuzz";
    header.scenario.workerCount = 3;
    header.scenario.stock = 3;
    header.scenario.faults = {
        {.kind = FaultKind::Pause, .worker = WorkerId{1}, .after = Step::Read}};
    return encodeHeader(header);
  }();
  return content;
}

// Small numbers, so that events often meet, with the extremes among them.
std::int32_t numberOf(std::uint8_t byte) {
  constexpr std::array<std::int32_t, 8> numbers{0, 1, 2, 3, 1000, -1, INT32_MIN, INT32_MAX};
  return numbers[byte % numbers.size()];
}

// Holds only events that the reader lets through, so that they reach the code behind it.
std::string batchOf(std::string_view input) {
  constexpr std::size_t eventSize = 9;
  static const RunHeader header = decodeHeader(soundHeader());
  EventCheck check{header};
  Batch batch;
  // Each text is three bytes long, so they have the ids 1, 5, 9 and 13.
  for (const char* text : {"a/b", "=\"\n", "\xff/\xe2", "w1-"}) putText(batch.texts, text);
  const auto textOf = [](int choice) {
    return static_cast<TextId>(std::max(4 * (choice % 5) - 3, 0));
  };
  input = input.substr(0, 100 * eventSize);
  for (; input.size() >= eventSize; input.remove_prefix(eventSize)) {
    ByteReader bytes{input};
    Event event{.kind = static_cast<Kind>(bytes.byte() % 48)};
    const std::uint8_t who = bytes.byte();
    event.worker = static_cast<WorkerId>(who % 5);
    event.id = {static_cast<WorkerId>(numberOf(who / 8)), who / 64U};
    const std::uint8_t detail = bytes.byte();
    event.detail = detail < 128 ? 0 : detail % 16;
    const std::uint8_t what = bytes.byte();
    event.purpose = static_cast<Purpose>(what % 16);
    event.step = static_cast<Step>(what / 16 % 8);
    const std::uint8_t where = bytes.byte();
    event.server = static_cast<Server>(where % 8);
    event.form = static_cast<Form>(where / 8 % 8);
    const std::uint8_t texts = bytes.byte();
    event.name = textOf(texts);
    event.command = textOf(texts / 5);
    event.content = textOf(texts / 25);
    event.value = numberOf(bytes.byte());
    event.number = numberOf(bytes.byte());
    const std::uint8_t when = bytes.byte();
    event.at = batch.until += 1us * (when % 4);
    event.lagUs = numberOf(when / 4);
    try {
      check.admit(event);
    } catch (const Damage&) {
      continue;
    }
    batch.events.push_back(event);
  }
  return encodeBatch(batch);
}

// Version 1 has the same blocks. Its header lacks the flags at the end.
std::string oldFileOf(std::string_view batch) {
  constexpr std::size_t addedInVersion2 = 4;
  BlockPacker packer;
  std::string file{signature};
  putWord(file, 1);
  file += packer.pack(soundHeader().substr(0, soundHeader().size() - addedInVersion2));
  return file + packer.pack(batch);
}

// Deals the input out to version 1's eight columns, so that each has just enough.
std::string oldBatchOf(std::string_view input) {
  constexpr std::array<std::size_t, 13> columnOf{0, 1, 2, 3, 3, 3, 3, 3, 3, 4, 5, 6, 7};
  const std::size_t count = input.size() / columnOf.size();
  std::array<std::string, 8> columns;
  for (std::size_t i = 0; i < count * columnOf.size(); ++i)
    columns[columnOf[i % columnOf.size()]] += static_cast<char>(input[i] & 0x7f);
  std::string batch;
  for (const std::size_t number : {count, 0UZ, 0UZ}) putNumber(batch, number);
  for (const std::string& column : columns) putText(batch, column);
  return batch;
}

std::string fileOf(char depth, std::string_view input) {
  if (depth == 'b' || depth == 'e')
    return oldFileOf(depth == 'b' ? std::string{input} : oldBatchOf(input));
  if (depth != 'H' && depth != 'B' && depth != 'E') return depth + std::string{input};
  BlockPacker packer;
  std::string file = preamble() + packer.pack(depth == 'H' ? input : soundHeader());
  if (depth != 'H') file += packer.pack(depth == 'B' ? std::string{input} : batchOf(input));
  return file;
}

std::optional<RunRecord> read(const std::string& file) {
  try {
    RecordingReader reader{std::make_unique<std::istringstream>(file), "fuzz.locklab"};
    std::optional<RunRecord> record{reader.header()};
    for (auto events = reader.next(); !events.empty(); events = reader.next()) {
      for (const Event& event : events) record->append(event);
    }
    return record;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view input{reinterpret_cast<const char*>(data), size};
  if (const auto record = read(fileOf(input.front(), input.substr(1)))) test::exercise(*record);
  return 0;
}
