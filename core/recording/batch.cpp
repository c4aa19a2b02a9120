#include "core/recording/batch.h"

#include "core/history/event_codec.h"

namespace locklab::recording {

std::string encodeBatch(const Batch& batch) {
  std::string content;
  putNumber(content, batch.events.size());
  putNumber(content, batch.until.count());
  putNumber(content, batch.wall ? batch.wall->count() + 1 : 0);
  putText(content, batch.texts);
  encodeEvents(batch.events, content);
  return content;
}

void decodeCounts(ByteReader& bytes, Batch& batch) {
  batch.events.resize(bytes.number(mostEventsInBlock));
  batch.until = Time{bytes.number(latestTime.count())};
  const std::uint64_t wall = bytes.number(latestTime.count());
  batch.wall = wall == 0 ? std::nullopt : std::optional{Duration{wall - 1}};
}

void decodeBatch(std::string_view content, Batch& batch) {
  ByteReader bytes{content};
  decodeCounts(bytes, batch);
  batch.texts = bytes.text();
  decodeEvents(bytes.rest(), batch.events);
}

}  // namespace locklab::recording
