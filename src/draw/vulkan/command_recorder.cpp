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
      atlas_buffer_(device, atlas_.capacity(), Use::eStorageBuffer | Use::eIndexBuffer | Use::eTransferDst,
                    Access::device_only),
      stream_(device, stream_words, Use::eStorageBuffer | Use::eTransferSrc, Access::host_writes),
      quads_(device, most_quads * quad_words, Use::eStorageBuffer, Access::host_writes),
      effects_(device),
      submission_(device) {
    effects_.bind(Effects::atlas, atlas_buffer_.handle());
    effects_.bind(Effects::stream, stream_.handle());
    effects_.bind(Effects::quads, quads_.handle());
}

vk::raii::Framebuffer CommandRecorder::framebuffer_of(Pass pass, std::initializer_list<vk::ImageView> views,
                                                      Size size) const {
    return device_.logical.createFramebuffer({.renderPass = effects_.pass(pass),
                                              .attachmentCount = static_cast<std::uint32_t>(views.size()),
                                              .pAttachments = views.begin(),
                                              .width = extent_of(size).width,
                                              .height = extent_of(size).height,
                                              .layers = 1});
}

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
    depths_.reset();
    picture_.reset();
    picture_ = {{device_, size, ImageUse::eColorAttachment | ImageUse::eTransferSrc | ImageUse::eTransferDst},
                {device_, size, ImageUse::eSampled | ImageUse::eTransferDst}};
    picture_->framebuffer = framebuffer_of(Pass::flat, {picture_->color.view()}, size);
    effects_.bind(Effects::backdrop, picture_->backdrop.view());
    commands().clearColorImage(picture_->color.in_layout(commands(), Layout::eTransferDstOptimal),
                               Layout::eTransferDstOptimal, opaque_black, whole_image);
    picture_->backdrop.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

void CommandRecorder::prepare_depths(Size shadows) {
    constexpr int grain = 512; // so that they are seldom made again
    const Size had = depths_ ? depths_->shadows.size() : Size();
    if (had.width >= shadows.width && had.height >= shadows.height) { return; }
    submit();
    submission_.wait();
    shadows = {ceil_div(std::max(shadows.width, had.width), grain) * grain,
               ceil_div(std::max(shadows.height, had.height), grain) * grain};
    constexpr auto tested = ImageUse::eDepthStencilAttachment | ImageUse::eTransferDst;
    depths_.reset();
    depths_ = {{device_, size(), tested | ImageUse::eTransferSrc, depth_format},
               {device_, size(), ImageUse::eSampled | ImageUse::eTransferDst, depth_format},
               {device_, shadows, tested | ImageUse::eSampled, depth_format}};
    depths_->of_picture = framebuffer_of(Pass::solid, {picture_->color.view(), depths_->tested.view()}, size());
    depths_->of_shadows = framebuffer_of(Pass::shadow, {depths_->shadows.view()}, shadows);
    effects_.bind(Effects::shadows, depths_->shadows.view());
    effects_.bind(Effects::solid_depth, depths_->kept.view());
    depths_->kept.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

void CommandRecorder::clear_depths() {
    end_pass();
    for (Texture* depths : {&depths_->tested, &depths_->shadows}) {
        commands().clearDepthStencilImage(depths->in_layout(commands(), Layout::eTransferDstOptimal),
                                          Layout::eTransferDstOptimal, {}, whole_depths);
    }
}

void CommandRecorder::keep_shadows() {
    end_pass();
    depths_->shadows.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

void CommandRecorder::keep_depths() {
    end_pass();
    constexpr vk::ImageSubresourceLayers layer{.aspectMask = vk::ImageAspectFlagBits::eDepth, .layerCount = 1};
    const vk::Image from = depths_->tested.in_layout(commands(), Layout::eTransferSrcOptimal);
    commands().copyImage(from, Layout::eTransferSrcOptimal,
                         depths_->kept.in_layout(commands(), Layout::eTransferDstOptimal), Layout::eTransferDstOptimal,
                         vk::ImageCopy{layer, {}, layer, {}, {extent_of(size()).width, extent_of(size()).height, 1}});
    depths_->kept.in_layout(commands(), Layout::eShaderReadOnlyOptimal);
}

void CommandRecorder::begin_pass(Pass pass) {
    if (pass_ == pass) { return; }
    if (std::exchange(pass_, pass)) { commands().endRenderPass(); }
    is_applied_ = false;
    vk::RenderPassBeginInfo begun{.renderPass = effects_.pass(pass),
                                  .framebuffer = *picture_->framebuffer,
                                  .renderArea = rect_of(ScreenRect::of(size()))};
    if (pass == Pass::shadow) {
        depths_->shadows.in_layout(commands(), Layout::eDepthStencilAttachmentOptimal);
        begun.framebuffer = *depths_->of_shadows;
        begun.renderArea = rect_of(ScreenRect::of(depths_->shadows.size()));
    } else {
        picture_->color.in_layout(commands(), Layout::eColorAttachmentOptimal);
    }
    if (pass == Pass::solid) {
        depths_->tested.in_layout(commands(), Layout::eDepthStencilAttachmentOptimal);
        begun.framebuffer = *depths_->of_picture;
    }
    commands().beginRenderPass(begun, vk::SubpassContents::eInline);
}

void CommandRecorder::end_batch() {
    if (batch_start_ == quad_count_) { return; }
    begin_pass(wanted_pass_);
    effects_.apply(commands(), pipeline_, parameters_, target_);
    commands().draw(4, quad_count_ - batch_start_, 0, batch_start_);
    batch_start_ = quad_count_;
    ++work_.draw_calls;
}

void CommandRecorder::end_pass() {
    end_batch();
    if (std::exchange(pass_, std::nullopt)) { commands().endRenderPass(); }
}

void CommandRecorder::aim_at(ScreenRect target) {
    if (target != target_) { end_batch(); }
    target_ = target;
    is_applied_ = false;
}

void CommandRecorder::fill_with_black() {
    end_batch();
    begin_pass(Pass::flat);
    commands().clearAttachments(vk::ClearAttachment{vk::ImageAspectFlagBits::eColor, 0, {opaque_black}},
                                vk::ClearRect{rect_of(target_), 0, 1});
}

void CommandRecorder::use(std::string_view effect, const Effects::Parameters& parameters, PipelineState state) {
    const vk::Pipeline pipeline = effects_.pipeline(effect, state);
    if (pipeline == pipeline_ && parameters == parameters_) { return; }
    end_batch();
    pipeline_ = pipeline;
    parameters_ = parameters;
    wanted_pass_ = state.pass;
    is_applied_ = false;
}

void CommandRecorder::add_mesh(std::uint32_t corners, std::uint32_t count, std::uint32_t record) {
    begin_pass(wanted_pass_);
    if (!std::exchange(is_applied_, true)) {
        effects_.apply(commands(), pipeline_, parameters_, target_);
        commands().bindIndexBuffer(atlas_buffer_.handle(), 0, vk::IndexType::eUint32);
    }
    commands().drawIndexed(count, 1, corners, 0, record);
    ++work_.draw_calls;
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
