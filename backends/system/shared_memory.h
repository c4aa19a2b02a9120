#pragma once

#include "backends/system/descriptor.h"

namespace locklab {

/// Zeroed memory with no name, which a child process maps through its descriptor.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t size);
  explicit SharedMemory(Descriptor inherited);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  std::byte* data() const { return bytes_.data(); }
  const Descriptor& descriptor() const { return descriptor_; }

 private:
  Descriptor descriptor_;
  std::span<std::byte> bytes_;
};

}  // namespace locklab
