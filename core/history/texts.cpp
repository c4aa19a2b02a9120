#include "core/history/texts.h"

#include <bit>
#include <functional>
#include <utility>

#include "core/history/text_hash.h"

namespace locklab {
namespace {

constexpr std::size_t firstChunkSize = 4096;

constexpr std::size_t chunkOf(std::size_t offset) {
  return std::bit_width(offset / firstChunkSize + 1) - 1;
}

constexpr std::size_t startOf(std::size_t chunk) {
  return (firstChunkSize << chunk) - firstChunkSize;
}

}  // namespace

TextId Texts::add(std::string_view text) {
  if (text.empty()) return TextId::None;
  const std::size_t slots = size_ < firstChunkSize ? 128 : 16'384;
  if (recent_.size() < slots) recent_.resize(slots);
  const std::size_t hash = TextHash{}(text);
  auto& [check, id] = recent_[hash & (slots - 1)];
  // The check spares a look at a text that is seldom in the processor's cache.
  const auto own = static_cast<std::uint32_t>(hash >> 32);
  if (std::exchange(check, own) != own || (*this)[id] != text) id = append(text);
  return id;
}

TextId Texts::append(std::string_view text) {
  text = text.substr(0, longest);
  const std::size_t chunk = chunkOf(size_);
  if (chunk == chunks_.size()) return TextId::None;
  // A chunk's last text may overhang it.
  if (!chunks_[chunk]) chunks_[chunk].reset(new char[(firstChunkSize << chunk) + longest]);
  char* place = &chunks_[chunk][size_ - startOf(chunk)];
  *place = static_cast<char>(text.size());
  text.copy(place + 1, text.size());
  const auto id = static_cast<TextId>(size_);
  size_ += 1 + text.size();
  return id;
}

std::string_view Texts::operator[](TextId id) const {
  if (id == TextId::None) return {};
  const auto offset = static_cast<std::size_t>(id);
  const char* place = &chunks_[chunkOf(offset)][offset - startOf(chunkOf(offset))];
  return {place + 1, static_cast<unsigned char>(*place)};
}

}  // namespace locklab
