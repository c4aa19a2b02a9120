#include "backends/system/shared_memory.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace locklab {
namespace {

Descriptor allocate(std::size_t size) {
  Descriptor memory{memfd_create("locklab", MFD_CLOEXEC)};
  if (memory.number() < 0 || ftruncate(memory.number(), static_cast<off_t>(size)) != 0) {
    failSystemCall("allocate shared memory");
  }
  return memory;
}

}  // namespace

SharedMemory::SharedMemory(std::size_t size) : SharedMemory(allocate(size)) {}

SharedMemory::SharedMemory(Descriptor inherited) : descriptor_(std::move(inherited)) {
  struct stat status{};
  if (fstat(descriptor_.number(), &status) != 0) failSystemCall("find the shared memory");
  const auto size = static_cast<std::size_t>(status.st_size);
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_.number(), 0);
  if (address == MAP_FAILED) failSystemCall("map the shared memory");
  bytes_ = {static_cast<std::byte*>(address), size};
}

SharedMemory::~SharedMemory() {
  munmap(bytes_.data(), bytes_.size());
}

}  // namespace locklab
