#include "draw/vulkan/submission.hpp"

namespace craterline::gpu {
namespace {

using PipelineStage = vk::PipelineStageFlagBits;

void show_copies_to(const vk::raii::CommandBuffer& commands, vk::PipelineStageFlags reader, vk::AccessFlags access) {
    commands.pipelineBarrier(
        PipelineStage::eTransfer, reader, {},
        vk::MemoryBarrier{.srcAccessMask = vk::AccessFlagBits::eTransferWrite, .dstAccessMask = access}, {}, {});
}

} // namespace

Submission::Submission(const Device& device)
    : device_(device),
      pool_(device.logical, {.queueFamilyIndex = device.queue_family}),
      buffers_(device.logical, {.commandPool = *pool_, .commandBufferCount = 2}),
      done_(device.logical, vk::FenceCreateInfo()),
      clock_(device.logical, {.queryType = vk::QueryType::eTimestamp, .queryCount = 2}),
      clock_bits_(device.physical.getQueueFamilyProperties()[device.queue_family].timestampValidBits) {}

void Submission::open() {
    wait();
    pool_.reset();
    for (const vk::raii::CommandBuffer& buffer : buffers_) {
        buffer.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    }
    if (clock_bits_ != 0) {
        uploads().resetQueryPool(*clock_, 0, 2);
        uploads().writeTimestamp(PipelineStage::eTopOfPipe, *clock_, 0);
    }
    is_open_ = true;
}

void Submission::submit(vk::Semaphore awaited, vk::Semaphore signalled) {
    show_copies_to(uploads(),
                   PipelineStage::eVertexInput | PipelineStage::eVertexShader | PipelineStage::eFragmentShader,
                   vk::AccessFlagBits::eIndexRead | vk::AccessFlagBits::eShaderRead);
    show_copies_to(commands(), PipelineStage::eHost, vk::AccessFlagBits::eHostRead);
    if (clock_bits_ != 0) { commands().writeTimestamp(PipelineStage::eBottomOfPipe, *clock_, 1); }
    for (const vk::raii::CommandBuffer& buffer : buffers_) { buffer.end(); }
    const std::array buffers{*uploads(), *commands()};
    const vk::PipelineStageFlags waiting = PipelineStage::eTransfer;
    device_.queue.submit(vk::SubmitInfo{.waitSemaphoreCount = awaited ? 1U : 0U,
                                        .pWaitSemaphores = &awaited,
                                        .pWaitDstStageMask = &waiting,
                                        .commandBufferCount = buffers.size(),
                                        .pCommandBuffers = buffers.data(),
                                        .signalSemaphoreCount = signalled ? 1U : 0U,
                                        .pSignalSemaphores = &signalled},
                         *done_);
    is_open_ = false;
    is_running_ = true;
}

void Submission::wait() {
    if (!std::exchange(is_running_, false)) { return; }
    // A device that hangs is reported as lost by its driver.
    std::ignore = device_.logical.waitForFences(*done_, VK_TRUE, UINT64_MAX);
    device_.logical.resetFences(*done_);
    if (clock_bits_ == 0) { return; }
    const auto times =
        clock_.getResult<std::array<std::uint64_t, 2>>(0, 2, sizeof(std::uint64_t), vk::QueryResultFlagBits::e64)
            .second;
    const std::uint64_t steps = (times[1] - times[0]) & UINT64_MAX >> (64 - clock_bits_);
    milliseconds_ += static_cast<double>(steps) * device_.properties.limits.timestampPeriod / 1e6;
}

} // namespace craterline::gpu
