#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS // so that fields are given by name
#define VULKAN_HPP_NO_SETTERS      // these three only shorten the build
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

#include "draw/gpu.hpp"

// Here a fault is thrown, as Vulkan's C++ interface does it. vulkan_gpu.cpp catches them all.
namespace craterline::gpu {

// The best device that can draw, and show it in the window if there is one.
struct Device {
    explicit Device(const std::optional<GpuWindow>& window);

    // Of a type that has `needed`, and `liked` too if there is such a one.
    vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& requirements, vk::MemoryPropertyFlags needed,
                                    vk::MemoryPropertyFlags liked) const;
    // Never throws, so that a lost device can be closed.
    void wait_until_idle() const { logical.getDispatcher()->vkDeviceWaitIdle(*logical); }

    vk::raii::Context context;
    vk::raii::Instance instance = nullptr;
    vk::raii::SurfaceKHR surface = nullptr;
    vk::raii::PhysicalDevice physical = nullptr;
    vk::PhysicalDeviceProperties properties;
    std::uint32_t queue_family = 0;
    vk::raii::Device logical = nullptr;
    vk::raii::Queue queue = nullptr;
};

inline vk::Extent2D extent_of(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

} // namespace craterline::gpu
