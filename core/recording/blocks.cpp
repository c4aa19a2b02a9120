#include "core/recording/blocks.h"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <istream>

#include "core/history/bytes.h"

namespace locklab::recording {
namespace {

constexpr std::size_t headSize = 16;
// The run's own thread compresses, so speed counts for more than size.
constexpr int compressionLevel = 1;
// Blocks that shrink further are padded, so that a small file cannot ask for much memory.
constexpr std::size_t mostShrinkage = 16;

constexpr auto crcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    std::uint32_t crc = i;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
    table[i] = crc;
  }
  return table;
}();

std::uint32_t crc32(std::string_view bytes, std::uint32_t previous = 0) {
  std::uint32_t crc = ~previous;
  for (const unsigned char byte : bytes) crc = crcTable[(crc ^ byte) & 0xff] ^ (crc >> 8);
  return ~crc;
}

bool readExactly(std::istream& file, std::string& bytes, std::size_t count) {
  bytes.resize(count);
  return !file.read(bytes.data(), static_cast<std::streamsize>(count)).fail();
}

}  // namespace

std::string preamble() {
  std::string bytes{signature};
  putWord(bytes, version);
  return bytes;
}

BlockPacker::BlockPacker() : zstd_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!zstd_) throw std::bad_alloc{};
}

std::string BlockPacker::pack(std::string_view content) {
  std::string stored(ZSTD_compressBound(content.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(zstd_.get(), stored.data(), stored.size(),
                                             content.data(), content.size(), compressionLevel);
  // With room for the worst case, only memory can be lacking.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc{};
  stored.resize(size);
  stored.resize(std::max(size, content.size() / mostShrinkage));

  std::string block;
  putWord(block, static_cast<std::uint32_t>(stored.size()));
  putWord(block, static_cast<std::uint32_t>(content.size()));
  putWord(block, crc32(stored));
  // The head's own checksum tells a damaged size from a file that was cut short. It continues
  // from the last head's, so that a block that is missing or out of place shows too.
  chain_ = crc32(block, chain_);
  putWord(block, chain_);
  return block + stored;
}

BlockUnpacker::BlockUnpacker() : zstd_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!zstd_) throw std::bad_alloc{};
}

std::optional<std::string_view> BlockUnpacker::unpack(std::istream& file) {
  std::string headBytes;
  if (!readExactly(file, headBytes, headSize)) return {};
  ByteReader head{headBytes};
  const std::size_t storedSize = head.word();
  const std::size_t contentSize = head.word();
  const std::uint32_t checksum = head.word();
  chain_ = crc32(std::string_view{headBytes}.substr(0, headSize - sizeof chain_), chain_);
  if (head.word() != chain_) throw Damage("a block's checksum is wrong");
  if (contentSize > largestBlock || storedSize > ZSTD_compressBound(largestBlock) ||
      storedSize < contentSize / mostShrinkage) {
    throw Damage("a block is too large");
  }

  if (!readExactly(file, stored_, storedSize)) return {};
  if (crc32(stored_) != checksum) throw Damage("a block's checksum is wrong");
  content_.resize(contentSize);
  const std::size_t frameSize = ZSTD_findFrameCompressedSize(stored_.data(), storedSize);
  if (ZSTD_isError(frameSize) != 0 ||
      ZSTD_decompressDCtx(zstd_.get(), content_.data(), contentSize, stored_.data(), frameSize) !=
          contentSize) {
    throw Damage("a block cannot be decompressed");
  }
  bytesRead_ += headSize + storedSize;
  return content_;
}

}  // namespace locklab::recording
