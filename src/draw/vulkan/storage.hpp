#pragma once

#include "draw/vulkan/device.hpp"

namespace craterline::gpu {

enum class Access : std::uint8_t { device_only, host_writes, host_reads };

// Of 32-bit words.
class Buffer {
public:
    Buffer(const Device& device, std::size_t count, vk::BufferUsageFlags usage, Access access);

    vk::Buffer handle() const { return *buffer_; }
    // Empty unless the host has access.
    std::span<std::uint32_t> words() const { return words_; }

private:
    vk::raii::DeviceMemory memory_ = nullptr;
    vk::raii::Buffer buffer_;
    std::span<std::uint32_t> words_;
};

constexpr vk::Format pixel_format = vk::Format::eB8G8R8A8Unorm; // the bytes of a Pixel
constexpr vk::Format depth_format = vk::Format::eD32Sfloat;
constexpr vk::ImageSubresourceRange whole_depths{
    .aspectMask = vk::ImageAspectFlagBits::eDepth, .levelCount = 1, .layerCount = 1};
constexpr vk::ImageSubresourceLayers only_layer{.aspectMask = vk::ImageAspectFlagBits::eColor, .layerCount = 1};
constexpr vk::ImageSubresourceRange whole_image{
    .aspectMask = vk::ImageAspectFlagBits::eColor, .levelCount = 1, .layerCount = 1};

// After all earlier commands, and before all later ones.
void change_layout(const vk::raii::CommandBuffer& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                   vk::ImageSubresourceRange range = whole_image);

class Texture {
public:
    Texture(const Device& device, Size size, vk::ImageUsageFlags usage, vk::Format format = pixel_format);

    Size size() const { return size_; }
    vk::ImageView view() const { return *view_; }
    // Makes it ready for the commands that follow.
    vk::Image in_layout(const vk::raii::CommandBuffer& commands, vk::ImageLayout layout);

private:
    Size size_;
    vk::ImageSubresourceRange range_;
    vk::raii::DeviceMemory memory_ = nullptr;
    vk::raii::Image image_;
    vk::raii::ImageView view_ = nullptr;
    vk::ImageLayout layout_ = vk::ImageLayout::eUndefined;
};

} // namespace craterline::gpu
