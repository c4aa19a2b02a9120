#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

/// A recording is a signature, a version, and blocks that are each compressed and checksummed.
namespace locklab::recording {

inline constexpr std::string_view signature = "\x89LOCKLAB";
inline constexpr std::uint32_t version = 2;
inline constexpr std::size_t preambleSize = signature.size() + sizeof version;
inline constexpr std::size_t largestBlock = 4 << 20;

/// The signature and the version.
std::string preamble();

class BlockPacker {
 public:
  BlockPacker();

  /// The bytes of the file's next block. `content` is at most `largestBlock` long.
  std::string pack(std::string_view content);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> zstd_;
  std::uint32_t chain_ = 0;
};

class BlockUnpacker {
 public:
  BlockUnpacker();

  /// The next block's content, valid until the next call. Nothing if the file ends before the
  /// block does. Throws Damage.
  std::optional<std::string_view> unpack(std::istream& file);

  /// The size in the file of the whole blocks so far.
  std::uint64_t bytesRead() const { return bytesRead_; }

 private:
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> zstd_;
  std::uint32_t chain_ = 0;
  std::uint64_t bytesRead_ = 0;
  std::string stored_;
  std::string content_;
};

}  // namespace locklab::recording
