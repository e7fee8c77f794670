#include <new>

#include "base/aligned_buffer.hpp"
#include "base/platform/os.hpp"

namespace craterline::os {

std::byte* allocate_huge_pages(std::size_t bytes) {
    return static_cast<std::byte*>(::operator new(bytes, std::align_val_t{cache_line_bytes}));
}

void free_huge_pages(std::byte* start, std::size_t /*bytes*/) {
    ::operator delete(start, std::align_val_t{cache_line_bytes});
}

} // namespace craterline::os
