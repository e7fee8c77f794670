#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/platform/os.hpp"

namespace craterline::os {

std::byte* allocate_huge_pages(std::size_t bytes) {
    std::size_t mapped = bytes + huge_page_bytes;
    void* const first = ::mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (first == MAP_FAILED) { throw std::bad_alloc(); }
    void* aligned = first;
    auto* const start = static_cast<std::byte*>(std::align(huge_page_bytes, bytes, aligned, mapped));
    ::munmap(first, start - static_cast<std::byte*>(first));
    ::munmap(start + bytes, mapped - bytes);
    ::madvise(start, bytes, MADV_HUGEPAGE);
    return start;
}

void free_huge_pages(std::byte* start, std::size_t bytes) { ::munmap(start, bytes); }

std::size_t heap_bytes_in_use() { return ::mallinfo2().uordblks + ::mallinfo2().hblkhd; }

} // namespace craterline::os
