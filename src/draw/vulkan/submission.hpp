#pragma once

#include "draw/vulkan/device.hpp"

namespace craterline::gpu {

// The commands that go to the device together. There is one set of them, so the next waits for the last to be done.
class Submission {
public:
    explicit Submission(const Device& device);

    bool is_open() const { return is_open_; }
    void open();
    // Uploads run before all the other commands, whenever they are recorded.
    const vk::raii::CommandBuffer& uploads() const { return buffers_[0]; }
    const vk::raii::CommandBuffer& commands() const { return buffers_[1]; }
    // Its copies wait for `awaited`. Either may be none.
    void submit(vk::Semaphore awaited = {}, vk::Semaphore signalled = {});
    void wait();
    // The device's time on all that has been waited for.
    double milliseconds() const { return milliseconds_; }

private:
    const Device& device_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffers buffers_;
    vk::raii::Fence done_;
    vk::raii::QueryPool clock_;
    std::uint32_t clock_bits_;
    bool is_open_ = false, is_running_ = false;
    double milliseconds_ = 0;
};

} // namespace craterline::gpu
