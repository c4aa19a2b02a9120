#include "core/recording/recording_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/history/bytes.h"
#include "core/recording/header_codec.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr std::string_view cutInHeader =
    "this recording was cut short before its first event, so there is nothing to show";

std::string unreadable() {
  return Error::tr("cannot read this file: {}", std::strerror(errno));
}

std::unique_ptr<std::istream> open(const std::string& path) {
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!file->is_open()) throw InputError(fmt::format("{}: {}.", path, unreadable()));
  return file;
}

// Below 0 for a pipe.
std::int64_t sizeOf(std::istream& file) {
  const std::int64_t size = file.seekg(0, std::ios::end).tellg();
  file.seekg(0);
  file.clear();
  return size;
}

std::string readUpTo(std::istream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

}  // namespace

RecordingReader::RecordingReader(const std::string& path) : RecordingReader(open(path), path) {}

RecordingReader::RecordingReader(std::unique_ptr<std::istream> file, std::string name)
    : name_(std::move(name)),
      file_(std::move(file)),
      size_(sizeOf(*file_)),
      header_(readHeader()),
      check_(header_) {
  if (version_ == 1) version1_.emplace(header_);
}

void RecordingReader::readPreamble() {
  const std::string bytes = readUpTo(*file_, recording::preambleSize);
  if (file_->bad()) refuse(unreadable());
  if (bytes.empty()) refuse(Error::tr("this file is empty, so it is not a LockLab recording"));
  if (!recording::signature.starts_with(bytes.substr(0, recording::signature.size()))) {
    refuse(Error::tr("this file is not a LockLab recording"));
  }
  if (bytes.size() < recording::preambleSize) refuse(cutInHeader);

  version_ = ByteReader{std::string_view{bytes}.substr(recording::signature.size())}.word();
  if (version_ == 0) throw Damage(Error::tr("its version is 0"));
  if (version_ > recording::version) {
    refuse(Error::tr(
        "this recording is of format version {}, and this LockLab reads up to version {}. Open it "
        "with a newer LockLab",
        version_, recording::version));
  }
}

RunHeader RecordingReader::readHeader() {
  try {
    readPreamble();
    const auto content = readBlock();
    if (!content) refuse(cutInHeader);
    return recording::decodeHeader(*content, version_);
  } catch (const Damage& damage) {
    refuseAsDamaged(damage);
  }
}

std::span<const Event> RecordingReader::next() {
  batch_.events.clear();
  try {
    while (batch_.events.empty() && !check_.ending()) readBatch();
  } catch (const Damage& damage) {
    refuseAsDamaged(damage);
  }
  return batch_.events;
}

void RecordingReader::takeTexts() {
  for (ByteReader texts{batch_.texts}; !texts.rest().empty();) {
    const std::string_view text = texts.text();
    const TextId id = header_.texts->append(withoutControls(text));
    if (id == TextId::None || (*header_.texts)[id].size() != text.size())
      throw Damage("a text is too long");
    isText_.resize(static_cast<std::size_t>(id));
    isText_.push_back(true);
  }
  for (const Event& event : batch_.events) {
    for (const TextId id : {event.name, event.command, event.content}) {
      if (static_cast<std::size_t>(id) >= isText_.size() || !isText_[static_cast<std::size_t>(id)])
        throw Damage("an event refers to no text");
    }
  }
}

void RecordingReader::readBatch() {
  const auto content = batch_.wall ? std::nullopt : readBlock();
  if (!content) {
    batch_.events = check_.cutShortAt(batch_.until);
  } else if (version1_) {
    version1_->decodeBatch(*content, batch_);
  } else {
    recording::decodeBatch(*content, batch_);
    takeTexts();
  }
  for (const Event& event : batch_.events) check_.admit(event);
  wall_ = batch_.wall.value_or(batch_.until);

  // A file that is still being written may have grown since it seemed to end.
  const bool isLast = batch_.wall || (check_.ending() && !cutShort());
  if (isLast && file_->peek() != std::istream::traits_type::eof()) {
    throw Damage(Error::tr("it goes on after its end"));
  }
}

std::optional<std::string_view> RecordingReader::readBlock() {
  const auto content = unpacker_.unpack(*file_);
  if (file_->bad()) refuse(unreadable());
  return content;
}

double RecordingReader::progress() const {
  if (check_.ending()) return 1;
  if (size_ <= 0) return 0;
  return std::min(1.0, static_cast<double>(unpacker_.bytesRead()) / static_cast<double>(size_));
}

void RecordingReader::refuse(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}.", name_, problem));
}

void RecordingReader::refuseAsDamaged(const std::exception& damage) const {
  refuse(Error::tr("this recording is damaged: {}", damage.what()));
}

bool looksLikeRecording(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return readUpTo(file, recording::signature.size()) == recording::signature;
}

}  // namespace locklab
