#include "draw/gpu.hpp"

#include "base/platform/library.hpp"

namespace craterline {

OpenedGpu open_gpu(const GpuRequest& request) {
    CRL_TRY(void* const function, os::load_function("craterline-vulkan", "craterline_open_gpu"));
    OpenedGpu opened;
    reinterpret_cast<decltype(&craterline_open_gpu)>(function)(request, opened);
    return opened;
}

} // namespace craterline
