#include "draw/vulkan/command_recorder.hpp"

#include <chrono>

#include <fmt/core.h>

namespace craterline::gpu {
namespace {

using Layout = vk::ImageLayout;
using Use = vk::BufferUsageFlagBits;
using ImageUse = vk::ImageUsageFlagBits;

constexpr std::size_t word_bytes = sizeof(std::uint32_t);
constexpr std::uint32_t most_quads = 1 << 17;
constexpr std::size_t quad_words = sizeof(Quad) / word_bytes;
const vk::ClearColorValue opaque_black{{std::array{0.0F, 0.0F, 0.0F, 1.0F}}};

std::size_t atlas_words(const Device& device, std::size_t art_budget) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30; // that every device can allocate at once
    const std::size_t bytes =
        std::min({art_budget, most_bytes, std::size_t{device.properties.limits.maxStorageBufferRange}});
    return std::max(bytes / word_bytes, Atlas::least_capacity);
}

} // namespace

CommandRecorder::CommandRecorder(const Device& device, std::size_t art_budget)
    : device_(device),
      atlas_(atlas_words(device, art_budget)),
      atlas_buffer_(device, atlas_.capacity(), Use::eStorageBuffer | Use::eTransferDst, Access::device_only),
      stream_(device, stream_words, Use::eStorageBuffer | Use::eTransferSrc, Access::host_writes),
      quads_(device, most_quads * quad_words, Use::eStorageBuffer, Access::host_writes),
      effects_(device),
      submission_(device) {}

const vk::raii::CommandBuffer& CommandRecorder::commands() {
    if (!submission_.is_open()) { submission_.open(); }
    return submission_.commands();
}

void CommandRecorder::begin(Size size) {
    work_ = {};
    earlier_milliseconds_ = submission_.milliseconds();
    if (picture_ && size == this->size()) { return; }
    const vk::PhysicalDeviceLimits& limits = device_.properties.limits;
    const std::uint32_t side =
        std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
    if (std::cmp_greater(std::max(size.width, size.height), side)) {
        throw std::runtime_error(fmt::format("the picture is past the device's limit of {} pixels a side", side));
    }
    submit();
    submission_.wait();
    picture_.reset();
    picture_ = {{device_, size, ImageUse::eColorAttachment | ImageUse::eTransferSrc | ImageUse::eTransferDst},
                {device_, size, ImageUse::eSampled | ImageUse::eTransferDst}};
    const vk::ImageView view = picture_->color.view();
    picture_->framebuffer = device_.logical.createFramebuffer({.renderPass = effects_.pass(),
                                                               .attachmentCount = 1,
                                                               .pAttachments = &view,
                                                               .width = extent_of(size).width,
                                                               .height = extent_of(size).height,
                                                               .layers = 1});
    effects_.use(atlas_buffer_.handle(), stream_.handle(), picture_->backdrop.view(), quads_.handle());
    commands().clearColorImage(picture_->color.in_layout(commands(), Layout::eTransferDstOptimal),
                               Layout::eTransferDstOptimal, opaque_black, whole_image);
    picture_->backdrop.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

void CommandRecorder::begin_pass() {
    if (std::exchange(is_in_pass_, true)) { return; }
    picture_->color.in_layout(commands(), Layout::eColorAttachmentOptimal);
    commands().beginRenderPass({.renderPass = effects_.pass(),
                                .framebuffer = *picture_->framebuffer,
                                .renderArea = rect_of(ScreenRect::of(size()))},
                               vk::SubpassContents::eInline);
}

void CommandRecorder::end_batch() {
    if (batch_start_ == quad_count_) { return; }
    begin_pass();
    effect_->apply(commands(), effects_.resources(), target_);
    commands().draw(4, quad_count_ - batch_start_, 0, batch_start_);
    batch_start_ = quad_count_;
    ++work_.draw_calls;
}

void CommandRecorder::end_pass() {
    end_batch();
    if (std::exchange(is_in_pass_, false)) { commands().endRenderPass(); }
}

void CommandRecorder::aim_at(ScreenRect target) {
    if (target != target_) { end_batch(); }
    target_ = target;
}

void CommandRecorder::fill_with_black() {
    end_batch();
    begin_pass();
    commands().clearAttachments(vk::ClearAttachment{vk::ImageAspectFlagBits::eColor, 0, {opaque_black}},
                                vk::ClearRect{rect_of(target_), 0, 1});
}

void CommandRecorder::use(std::string_view effect, const ShaderEffect::Parameters& parameters) {
    ShaderEffect& named = effects_.named(effect);
    if (&named != effect_ || named.parameters() != parameters) { end_batch(); }
    effect_ = &named;
    named.set(parameters);
}

void CommandRecorder::add(const Quad& quad) {
    commands(); // until then, the device may be reading the last quads
    std::memcpy(&quads_.words()[quad_count_ * quad_words], &quad, sizeof quad);
    if (++quad_count_ == most_quads) { submit(); }
}

void CommandRecorder::keep_backdrop(std::span<const ScreenRect> areas) {
    const vk::Image picture = picture_to_copy();
    std::vector<vk::ImageCopy> copies;
    for (const ScreenRect area : areas) {
        const vk::Rect2D rect = rect_of(area.moved(target_.corner()));
        const vk::Offset3D corner{rect.offset.x, rect.offset.y, 0};
        copies.push_back({only_layer, corner, only_layer, corner, {rect.extent.width, rect.extent.height, 1}});
    }
    commands().copyImage(picture, Layout::eTransferSrcOptimal,
                         picture_->backdrop.in_layout(commands(), Layout::eTransferDstOptimal),
                         Layout::eTransferDstOptimal, copies);
    picture_->backdrop.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

CommandRecorder::Room CommandRecorder::add_to_stream(std::size_t words) {
    if (streamed_ + words > stream_words) { submit(); }
    commands();
    const std::size_t address = std::exchange(streamed_, streamed_ + words);
    return {static_cast<std::uint32_t>(address), stream_.words().subspan(address, words)};
}

CommandRecorder::Room CommandRecorder::add_to_atlas(Atlas::Key key, std::size_t words) {
    if (!atlas_.has_room_for(words)) { submit(); }
    const Room staged = add_to_stream(words);
    const std::uint32_t address = atlas_.add(key, words);
    const vk::BufferCopy upload{staged.address * word_bytes, address * word_bytes, words * word_bytes};
    vk::BufferCopy* const last = uploads_.empty() ? nullptr : &uploads_.back();
    if (last != nullptr && last->srcOffset + last->size == upload.srcOffset &&
        last->dstOffset + last->size == upload.dstOffset) {
        last->size += upload.size;
    } else {
        uploads_.push_back(upload);
    }
    work_.uploaded_bytes += upload.size;
    return {address, staged.words};
}

vk::Image CommandRecorder::picture_to_copy() {
    end_pass();
    return picture_->color.in_layout(commands(), Layout::eTransferSrcOptimal);
}

void CommandRecorder::submit(vk::Semaphore awaited, vk::Semaphore signalled) {
    if (!submission_.is_open()) { return; }
    end_pass();
    if (!uploads_.empty()) { submission_.uploads().copyBuffer(stream_.handle(), atlas_buffer_.handle(), uploads_); }
    submission_.submit(awaited, signalled);
    uploads_.clear();
    atlas_.begin_submission();
    streamed_ = quad_count_ = batch_start_ = 0;
    ++submissions_;
}

GpuWork CommandRecorder::wait() {
    const auto start = std::chrono::steady_clock::now();
    submit();
    work_.submit_milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    submission_.wait();
    work_.milliseconds = submission_.milliseconds() - earlier_milliseconds_;
    return work_;
}

} // namespace craterline::gpu
