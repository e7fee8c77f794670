#pragma once

#include <memory>
#include <optional>

#include "base/error.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

// What one picture cost.
struct GpuWork {
    double milliseconds = 0;        // by the device's clock; 0 if it has none
    double submit_milliseconds = 0; // that the CPU took to hand the last commands over
    int draw_calls = 0;
    std::size_t uploaded_bytes = 0; // of sprites and tiles
};

// A back end that keeps its picture on a device. A picture is begun, drawn on, and ended in one of three ways, which
// report any fault on the way. After a fault, every picture has it.
class Gpu {
public:
    Gpu() = default;
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    virtual ~Gpu() = default;

    virtual std::string name() const = 0;

    virtual void begin(Size size) = 0;
    // These two copy what they need before they return. `area` lies in the picture, and is all that they know of it.
    virtual void draw(const DrawList& list, ScreenRect area) = 0;
    virtual void stretch(ConstImageView pixels, ScreenRect area) = 0;

    virtual Result<GpuWork> finish() = 0;
    // `target` has the picture's size.
    virtual Result<GpuWork> read(ImageView target) = 0;
    // Only with a window. It does not wait for the picture to be drawn.
    virtual Result<void> present() = 0;
};

// What Vulkan needs of the window system.
struct GpuWindow {
    std::vector<const char*> extensions;
    // From a VkInstance to a VkSurfaceKHR.
    std::function<Result<std::uint64_t>(void* instance)> make_surface;
};

struct GpuRequest {
    std::size_t art_budget = 0;
    std::optional<GpuWindow> window;
};

using OpenedGpu = Result<std::unique_ptr<Gpu>>;

// Loads the Vulkan module, and opens the best device.
OpenedGpu open_gpu(const GpuRequest& request);

// The module's one function.
extern "C" [[gnu::visibility("default")]] void craterline_open_gpu(const GpuRequest& request, OpenedGpu& opened);

} // namespace craterline
