#include <cstdlib>

#include "base/platform/descriptors.hpp"

// WebAssembly maps nothing, so the file is copied.
namespace craterline::os {

std::shared_ptr<const void> map_guarded(int descriptor, std::size_t bytes) {
    const std::shared_ptr<void> memory(std::malloc(bytes), std::free);
    return memory && ::pread(descriptor, memory.get(), bytes, 0) == static_cast<ssize_t>(bytes) ? memory : nullptr;
}

void release_pages(const File& /*file*/) {}

} // namespace craterline::os
