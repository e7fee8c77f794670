#include "draw/vulkan/swapchain.hpp"

namespace craterline::gpu {
namespace {

using Layout = vk::ImageLayout;

// Not an sRGB one, for which a copy would convert the pixels.
vk::SurfaceFormatKHR format_for(const Device& device) {
    const bool takes_copies =
        static_cast<bool>(device.physical.getSurfaceCapabilitiesKHR(*device.surface).supportedUsageFlags &
                          vk::ImageUsageFlagBits::eTransferDst);
    for (const vk::SurfaceFormatKHR format : device.physical.getSurfaceFormatsKHR(*device.surface)) {
        if (takes_copies && format.colorSpace == vk::ColorSpaceKHR::eSrgbNonlinear &&
            (format.format == pixel_format || format.format == vk::Format::eR8G8B8A8Unorm)) {
            return format;
        }
    }
    throw std::runtime_error("the window takes no copies of 8-bit pixels");
}

vk::CompositeAlphaFlagBitsKHR first_of(vk::CompositeAlphaFlagsKHR supported) {
    const auto bits = static_cast<std::uint32_t>(supported);
    return static_cast<vk::CompositeAlphaFlagBitsKHR>(bits & -bits);
}

std::array<vk::Offset3D, 2> corners_of(vk::Extent2D extent) {
    return {{{0, 0, 0}, {static_cast<int>(extent.width), static_cast<int>(extent.height), 1}}};
}

} // namespace

Swapchain::Swapchain(const Device& device)
    : device_(device), format_(format_for(device)), acquired_(device.logical, vk::SemaphoreCreateInfo()) {}

void Swapchain::rebuild(Size size) {
    const vk::SurfaceCapabilitiesKHR able = device_.physical.getSurfaceCapabilitiesKHR(*device_.surface);
    extent_ = vk::Extent2D{std::clamp(extent_of(size).width, able.minImageExtent.width, able.maxImageExtent.width),
                           std::clamp(extent_of(size).height, able.minImageExtent.height, able.maxImageExtent.height)};
    built_for_.reset();
    if (extent_.width == 0 || extent_.height == 0) { return; }
    device_.logical.waitIdle();
    swapchain_ = device_.logical.createSwapchainKHR({.surface = *device_.surface,
                                                     .minImageCount = able.minImageCount,
                                                     .imageFormat = format_.format,
                                                     .imageColorSpace = format_.colorSpace,
                                                     .imageExtent = extent_,
                                                     .imageArrayLayers = 1,
                                                     .imageUsage = vk::ImageUsageFlagBits::eTransferDst,
                                                     .preTransform = able.currentTransform,
                                                     .compositeAlpha = first_of(able.supportedCompositeAlpha),
                                                     .presentMode = vk::PresentModeKHR::eFifo,
                                                     .clipped = VK_TRUE,
                                                     .oldSwapchain = *swapchain_});
    const auto images = swapchain_.getImages();
    images_.assign(images.begin(), images.end());
    while (drawn_.size() < images_.size()) { drawn_.emplace_back(device_.logical, vk::SemaphoreCreateInfo()); }
    built_for_ = size;
}

std::optional<std::uint32_t> Swapchain::acquire(Size size) {
    constexpr std::uint64_t patience_ns = 250'000'000;
    for (int attempt = 0; attempt < 2; ++attempt) {
        try {
            if (built_for_ != size) { rebuild(size); }
            if (!built_for_) { break; }
            const auto [result, index] = swapchain_.acquireNextImage(patience_ns, *acquired_);
            if (result == vk::Result::eTimeout || result == vk::Result::eNotReady) { break; }
            return index;
        } catch (const vk::OutOfDateKHRError&) { built_for_.reset(); }
    }
    return std::nullopt;
}

void Swapchain::present(CommandRecorder& recorder) {
    // By now the last submission is done, and with it the last wait for `acquired_`.
    const vk::Image picture = recorder.picture_to_copy();
    const std::optional<std::uint32_t> index = acquire(recorder.size());
    if (!index) { return recorder.submit(); }
    const vk::raii::CommandBuffer& commands = recorder.commands();
    const vk::Image image = images_[*index];
    change_layout(commands, image, Layout::eUndefined, Layout::eTransferDstOptimal);
    commands.blitImage(
        picture, Layout::eTransferSrcOptimal, image, Layout::eTransferDstOptimal,
        vk::ImageBlit{only_layer, corners_of(extent_of(recorder.size())), only_layer, corners_of(extent_)},
        vk::Filter::eNearest);
    change_layout(commands, image, Layout::eTransferDstOptimal, Layout::ePresentSrcKHR);
    recorder.submit(*acquired_, *drawn_[*index]);
    try {
        const vk::Result result = device_.queue.presentKHR({.waitSemaphoreCount = 1,
                                                            .pWaitSemaphores = &*drawn_[*index],
                                                            .swapchainCount = 1,
                                                            .pSwapchains = &*swapchain_,
                                                            .pImageIndices = &*index});
        if (result == vk::Result::eSuboptimalKHR) { built_for_.reset(); }
    } catch (const vk::OutOfDateKHRError&) { built_for_.reset(); }
}

} // namespace craterline::gpu
