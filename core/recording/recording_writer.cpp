#include "core/recording/recording_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "core/history/bytes.h"
#include "core/recording/header_codec.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// Short of half a second by more than the time between two calls of `append`.
constexpr Duration blockEvery = 450ms;

}  // namespace

RecordingWriter::RecordingWriter(const std::string& path, const RunHeader& header)
    : path_(path), file_(nullptr, std::fclose), texts_(header.texts) {
  const std::string content = recording::encodeHeader(header);
  if (content.size() > recording::largestBlock) fail(Error::tr("the scenario is too large"));
  try {
    // Better to learn before the run than after it that the file would not open.
    recording::decodeHeader(content);
  } catch (const Damage& damage) {
    fail(damage.what());
  }
  std::error_code unknown;
  isNew_ = !std::filesystem::exists(path, unknown);
  // "e" keeps the file from worker processes and servers.
  file_.reset(std::fopen(path.c_str(), "abe"));
  if (!file_) fail(std::strerror(errno));
  header_ = recording::preamble() + packer_.pack(content);
}

void RecordingWriter::writeHeader() {
  if (header_.empty()) return;
  std::error_code error;
  if (!isNew_ && std::filesystem::is_regular_file(path_, error))
    std::filesystem::resize_file(path_, 0, error);
  if (error) fail(error.message());
  write(std::exchange(header_, {}));
}

void RecordingWriter::discard() {
  file_.reset();
  std::error_code ignored;
  if (isNew_) std::filesystem::remove(std::filesystem::canonical(path_, ignored), ignored);
}

RecordingWriter::~RecordingWriter() {
  if (!file_) return;
  if (!header_.empty()) {
    discard();
    return;
  }
  try {
    finish(batch_.until);
  } catch (const std::exception&) {
    return;  // The file opens all the same, as cut short.
  }
}

void RecordingWriter::append(std::span<const Event> events, Time now) {
  if (!file_) return;
  writeHeader();
  for (const Event& event : events) {
    if (batch_.events.size() == recording::mostEventsInBlock) writeBatch();
    takeTextsUpTo(std::max({event.name, event.command, event.content}));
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
  writeHeader();
  batch_.wall = std::max(wall, Duration{});
  writeBatch();
  if (std::fclose(file_.release()) != 0) fail(std::strerror(errno));
}

void RecordingWriter::takeTextsUpTo(TextId last) {
  while (lastText_ < last) {
    if (batch_.texts.size() > recording::largestBlock / 2) writeBatch();
    lastText_ = texts_->after(lastText_);
    putText(batch_.texts, (*texts_)[lastText_]);
  }
}

void RecordingWriter::writeBatch() {
  write(packer_.pack(recording::encodeBatch(batch_)));
  batch_.events.clear();
  batch_.texts.clear();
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
