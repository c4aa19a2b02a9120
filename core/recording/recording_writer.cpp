#include "core/recording/recording_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/recording/bytes.h"
#include "core/recording/header_codec.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// Short of half a second by more than the time between two calls of `append`.
constexpr Duration blockEvery = 450ms;

}  // namespace

RecordingWriter::RecordingWriter(const std::string& path, const RunHeader& header)
    : path_(path), file_(nullptr, std::fclose) {
  const std::string content = recording::encodeHeader(header);
  if (content.size() > recording::largestBlock) fail(Error::tr("the scenario is too large"));
  try {
    // Better to learn before the run than after it that the file would not open.
    recording::decodeHeader(content);
  } catch (const recording::Damage& damage) {
    fail(damage.what());
  }
  // "e" keeps the file from worker processes and servers.
  file_.reset(std::fopen(path.c_str(), "wbe"));
  if (!file_) fail(std::strerror(errno));
  write(recording::preamble() + packer_.pack(content));
}

RecordingWriter::~RecordingWriter() {
  if (!file_) return;
  try {
    finish(batch_.until);
  } catch (const std::exception&) {
    return;  // The file opens all the same, as cut short.
  }
}

void RecordingWriter::append(std::span<const Event> events, Time now) {
  if (!file_) return;
  for (const Event& event : events) {
    if (batch_.events.size() == recording::mostEventsInBlock) writeBatch();
    batch_.events.push_back(event);
    batch_.until = event.at;
  }
  // The run's end waits for `finish`, so that a file has either both or neither.
  if (!batch_.events.empty() && batch_.events.back().kind == Kind::RunEnded) return;
  batch_.until = std::max(batch_.until, now);
  if (now - writtenUntil_ >= blockEvery) writeBatch();
}

void RecordingWriter::finish(Duration wall) {
  if (!failure_.empty()) throw SystemError(failure_);
  if (!file_) return;
  batch_.wall = std::max(wall, Duration{});
  writeBatch();
  if (std::fclose(file_.release()) != 0) fail(std::strerror(errno));
}

void RecordingWriter::writeBatch() {
  write(packer_.pack(recording::encodeBatch(batch_)));
  batch_.events.clear();
  writtenUntil_ = batch_.until;
}

void RecordingWriter::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    fail(std::strerror(errno));
  }
}

// Nothing may follow half a block, or the file would look damaged.
void RecordingWriter::fail(std::string_view cause) {
  failure_ = Error::tr("{}: cannot write this recording: {}.", path_, cause);
  file_.reset();
  throw SystemError(failure_);
}

}  // namespace locklab
