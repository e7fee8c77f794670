#include "draw/vulkan/storage.hpp"

namespace craterline::gpu {
namespace {

using Memory = vk::MemoryPropertyFlagBits;

vk::AccessFlags access_in(vk::ImageLayout layout) {
    using enum vk::AccessFlagBits;
    switch (layout) {
        case vk::ImageLayout::eColorAttachmentOptimal: return eColorAttachmentRead | eColorAttachmentWrite;
        case vk::ImageLayout::eDepthStencilAttachmentOptimal:
            return eDepthStencilAttachmentRead | eDepthStencilAttachmentWrite;
        case vk::ImageLayout::eShaderReadOnlyOptimal: return eShaderRead;
        case vk::ImageLayout::eTransferSrcOptimal: return eTransferRead;
        case vk::ImageLayout::eTransferDstOptimal: return eTransferWrite;
        default: return {};
    }
}

} // namespace

Buffer::Buffer(const Device& device, std::size_t count, vk::BufferUsageFlags usage, Access access)
    : buffer_(device.logical, {.size = count * sizeof(std::uint32_t), .usage = usage}) {
    const vk::MemoryRequirements requirements = buffer_.getMemoryRequirements();
    if (access == Access::device_only) {
        memory_ = device.allocate(requirements, {}, Memory::eDeviceLocal);
    } else {
        memory_ = device.allocate(requirements, Memory::eHostVisible | Memory::eHostCoherent,
                                  access == Access::host_reads ? Memory::eHostCached : Memory());
        words_ = {static_cast<std::uint32_t*>(memory_.mapMemory(0, VK_WHOLE_SIZE)), count};
    }
    buffer_.bindMemory(*memory_, 0);
}

void change_layout(const vk::raii::CommandBuffer& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                   vk::ImageSubresourceRange range) {
    constexpr auto all = vk::PipelineStageFlagBits::eAllCommands;
    commands.pipelineBarrier(all, all, {}, {}, {},
                             vk::ImageMemoryBarrier{.srcAccessMask = access_in(from),
                                                    .dstAccessMask = access_in(to),
                                                    .oldLayout = from,
                                                    .newLayout = to,
                                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                    .image = image,
                                                    .subresourceRange = range});
}

Texture::Texture(const Device& device, Size size, vk::ImageUsageFlags usage, vk::Format format)
    : size_(size),
      range_(format == depth_format ? whole_depths : whole_image),
      image_(device.logical, {.imageType = vk::ImageType::e2D,
                              .format = format,
                              .extent = {extent_of(size).width, extent_of(size).height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .usage = usage}) {
    memory_ = device.allocate(image_.getMemoryRequirements(), {}, Memory::eDeviceLocal);
    image_.bindMemory(*memory_, 0);
    view_ = device.logical.createImageView(
        {.image = *image_, .viewType = vk::ImageViewType::e2D, .format = format, .subresourceRange = range_});
}

vk::Image Texture::in_layout(const vk::raii::CommandBuffer& commands, vk::ImageLayout layout) {
    change_layout(commands, *image_, std::exchange(layout_, layout), layout, range_);
    return *image_;
}

} // namespace craterline::gpu
