#include "draw/gpu.hpp"

#include "base/platform/library.hpp"

namespace craterline {

OpenedGpu open_gpu(const GpuRequest& request) {
    Result<void*> function = os::load_function("craterline-vulkan", "craterline_open_gpu");
    if (!function) { function.error().cause += "; in a checkout, ./run build makes it"; }
    CRL_TRY(function);
    OpenedGpu opened;
    reinterpret_cast<decltype(&craterline_open_gpu)>(*function)(request, opened);
    return opened;
}

} // namespace craterline
