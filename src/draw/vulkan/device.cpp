#include "draw/vulkan/device.hpp"

#include <bit>

namespace craterline::gpu {
namespace {

vk::raii::Instance open_instance(const vk::raii::Context& context, const std::vector<const char*>& extensions) {
    const vk::ApplicationInfo application{.pEngineName = "Craterline", .apiVersion = VK_API_VERSION_1_0};
    try {
        return {context,
                {.pApplicationInfo = &application,
                 .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                 .ppEnabledExtensionNames = extensions.data()}};
    } catch (const vk::IncompatibleDriverError&) { throw std::runtime_error("no driver is installed"); }
}

std::optional<std::uint32_t> family_for(const vk::raii::PhysicalDevice& device, vk::SurfaceKHR surface) {
    const std::vector<vk::QueueFamilyProperties> families = device.getQueueFamilyProperties();
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        if ((families[family].queueFlags & vk::QueueFlagBits::eGraphics) &&
            (!surface || device.getSurfaceSupportKHR(family, surface) == VK_TRUE)) {
            return family;
        }
    }
    return std::nullopt;
}

// The best is the least.
std::ptrdiff_t rank_of(const vk::raii::PhysicalDevice& device) {
    using enum vk::PhysicalDeviceType;
    constexpr std::array types{eDiscreteGpu, eIntegratedGpu, eVirtualGpu, eOther, eCpu};
    return std::ranges::find(types, device.getProperties().deviceType) - types.begin();
}

} // namespace

Device::Device(const std::optional<GpuWindow>& window)
    : instance(open_instance(context, window.value_or(GpuWindow()).extensions)) {
    if (window) {
        const Result<std::uint64_t> made = window->make_surface(static_cast<VkInstance>(*instance));
        if (!made) { throw std::runtime_error(made.error().cause); }
        surface = {instance, std::bit_cast<VkSurfaceKHR>(*made)};
    }
    for (vk::raii::PhysicalDevice& device : instance.enumeratePhysicalDevices()) {
        const std::optional<std::uint32_t> family = family_for(device, *surface);
        if (family && (!*physical || rank_of(device) < rank_of(physical))) {
            physical = std::move(device);
            queue_family = *family;
        }
    }
    if (!*physical) { throw std::runtime_error(window ? "no device can draw in the window" : "there is no device"); }
    properties = physical.getProperties();

    const float priority = 1;
    const vk::DeviceQueueCreateInfo one_queue{
        .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
    const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    // Every device has it. A read outside a buffer then gives some value, instead of losing the device.
    const vk::PhysicalDeviceFeatures features{.robustBufferAccess = VK_TRUE};
    logical = physical.createDevice({.queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &one_queue,
                                     .enabledExtensionCount = window ? 1U : 0U,
                                     .ppEnabledExtensionNames = &swapchain,
                                     .pEnabledFeatures = &features});
    queue = logical.getQueue(queue_family, 0);
}

vk::raii::DeviceMemory Device::allocate(const vk::MemoryRequirements& requirements, vk::MemoryPropertyFlags needed,
                                        vk::MemoryPropertyFlags liked) const {
    const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    for (const vk::MemoryPropertyFlags flags : {needed | liked, needed}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((requirements.memoryTypeBits >> type & 1) != 0 &&
                (memory.memoryTypes[type].propertyFlags & flags) == flags) {
                return logical.allocateMemory({.allocationSize = requirements.size, .memoryTypeIndex = type});
            }
        }
    }
    throw std::runtime_error("the device has no memory of a kind that is needed");
}

} // namespace craterline::gpu
