#include "draw/vulkan/quads.hpp"
#include "draw/vulkan/swapchain.hpp"

namespace craterline::gpu {
namespace {

Error fault_of(const std::string& cause) { return error_in("craterline", "cannot draw with Vulkan: " + cause); }

class VulkanGpu final : public Gpu {
public:
    explicit VulkanGpu(const GpuRequest& request) : device_(request.window), recorder_(device_, request.art_budget) {
        if (request.window) { swapchain_.emplace(device_); }
    }
    ~VulkanGpu() override { device_.wait_until_idle(); }

    std::string name() const override { return device_.properties.deviceName.data(); }

    void begin(Size size) override {
        attempt([&] { recorder_.begin(size); });
    }

    void draw(const DrawList& list, ScreenRect area) override {
        if (area.empty()) { return; }
        attempt([&] {
            recorder_.aim_at(area);
            if (list.solid) { add_solid(recorder_, *list.solid, area); }
            if (!list.ground.empty()) { add_ground(recorder_, list, area.size()); }
            add_items(recorder_, list.items, list.warp_texture, area.size());
            add_fog(recorder_, list, area.size());
            add_strokes(recorder_, list.strokes, area.size());
            add_items(recorder_, list.overlays, list.warp_texture, area.size());
        });
    }

    void stretch(ConstImageView pixels, ScreenRect area) override {
        if (area.empty()) { return; }
        attempt([&] {
            recorder_.aim_at(area);
            add_picture(recorder_, pixels, area.size());
        });
    }

    Result<GpuWork> finish() override {
        GpuWork work;
        attempt([&] { work = recorder_.wait(); });
        return fault_ ? fail(*fault_) : Result<GpuWork>(work);
    }

    Result<GpuWork> read(ImageView target) override {
        attempt([&] { copy_out(target.size()); });
        Result<GpuWork> work = finish();
        if (work) { copy_pixels({copied_->words().data(), target.width, target.height, target.width}, target); }
        return work;
    }

    Result<void> present() override {
        attempt([&] { swapchain_->present(recorder_); });
        return fault_ ? fail(*fault_) : Result<void>();
    }

private:
    void attempt(const std::function<void()>& step) {
        try {
            if (!fault_) { step(); }
        } catch (const vk::DeviceLostError&) {
            fault_ = fault_of("the device was lost");
        } catch (const std::exception& fault) { fault_ = fault_of(fault.what()); }
    }

    void copy_out(Size size) {
        if (!copied_ || copied_->words().size() < size.area()) {
            copied_.emplace(device_, size.area(), vk::BufferUsageFlagBits::eTransferDst, Access::host_reads);
        }
        const vk::Image picture = recorder_.picture_to_copy();
        recorder_.commands().copyImageToBuffer(
            picture, vk::ImageLayout::eTransferSrcOptimal, copied_->handle(),
            vk::BufferImageCopy{.imageSubresource = only_layer,
                                .imageExtent = {extent_of(size).width, extent_of(size).height, 1}});
    }

    Device device_;
    CommandRecorder recorder_;
    std::optional<Swapchain> swapchain_;
    std::optional<Buffer> copied_;
    std::optional<Error> fault_;
};

} // namespace
} // namespace craterline::gpu

void craterline::craterline_open_gpu(const GpuRequest& request, OpenedGpu& opened) {
    try {
        opened = std::make_unique<gpu::VulkanGpu>(request);
    } catch (const std::exception& fault) { opened = fail(gpu::fault_of(fault.what())); }
}
