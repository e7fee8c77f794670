#pragma once

#include <atomic>
#include <cstdint>

namespace craterline {

// Stands for one state of a sprite's or a tile's pixels. Unlike their address it is never used again, so a back end
// that keeps copies knows which are still good. It is never 0.
using Serial = std::uint64_t;

inline Serial new_serial() {
    static std::atomic<Serial> last = 0;
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

} // namespace craterline
