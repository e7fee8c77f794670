#pragma once

#include "draw/vulkan/command_recorder.hpp"

namespace craterline::gpu {

// Copies pictures to the device's window, and follows that window's size.
class Swapchain {
public:
    explicit Swapchain(const Device& device);

    // Submits the picture. It is left unshown while the window has no size or gives no image, as when it is minimised.
    void present(CommandRecorder& recorder);

private:
    void rebuild(Size size);
    std::optional<std::uint32_t> acquire(Size size);

    const Device& device_;
    vk::SurfaceFormatKHR format_;
    vk::raii::Semaphore acquired_;
    std::vector<vk::raii::Semaphore> drawn_; // for each image
    vk::raii::SwapchainKHR swapchain_ = nullptr;
    std::vector<vk::Image> images_;
    vk::Extent2D extent_;
    std::optional<Size> built_for_; // none when it is out of date
};

} // namespace craterline::gpu
