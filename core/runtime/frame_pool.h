#pragma once

#include <cstddef>

/// Memory for coroutine frames. A call makes several, which live for moments, so each thread
/// keeps its freed frames for reuse.
namespace locklab::frame_pool {

void* take(std::size_t size);
void giveBack(void* frame, std::size_t size) noexcept;

}  // namespace locklab::frame_pool
