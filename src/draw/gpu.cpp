#include "draw/gpu.hpp"

#include "base/platform/library.hpp"

namespace craterline {

OpenedGpu open_gpu(const GpuRequest& request) {
    const Result<void*> function = os::load_function("craterline-vulkan", "craterline_open_gpu");
    if (!function) { return fail(function.error()); }
    OpenedGpu opened;
    reinterpret_cast<decltype(&craterline_open_gpu)>(*function)(request, opened);
    return opened;
}

} // namespace craterline
