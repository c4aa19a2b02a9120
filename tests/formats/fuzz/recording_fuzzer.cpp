// The input's first byte says how deep it goes in, since no mutation gets past a checksum.

#include "core/recording/bytes.h"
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
  constexpr std::size_t eventSize = 8;
  static const Scenario scenario = decodeHeader(soundHeader()).scenario;
  EventCheck check{scenario};
  Batch batch;
  input = input.substr(0, 100 * eventSize);
  for (; input.size() >= eventSize; input.remove_prefix(eventSize)) {
    ByteReader bytes{input};
    Event event{.kind = static_cast<Kind>(bytes.byte() % 32)};
    const std::uint8_t who = bytes.byte();
    event.worker = static_cast<WorkerId>(who % 5);
    event.id = {static_cast<WorkerId>(numberOf(who / 8)), who / 64U};
    const std::uint8_t detail = bytes.byte();
    event.detail = detail < 128 ? 0 : detail % 8;
    const std::uint8_t what = bytes.byte();
    event.op = static_cast<Op>(what % 16);
    event.step = static_cast<Step>(what / 16 % 8);
    event.object = static_cast<Object>(bytes.byte() % 8);
    event.value = numberOf(bytes.byte());
    event.sequence = numberOf(bytes.byte());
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

std::string fileOf(char depth, std::string_view input) {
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
