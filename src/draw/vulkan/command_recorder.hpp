#pragma once

#include "draw/vulkan/atlas.hpp"
#include "draw/vulkan/effect.hpp"
#include "draw/vulkan/storage.hpp"
#include "draw/vulkan/submission.hpp"

namespace craterline::gpu {

// Gathers quads into batches, and what they read into buffers. When a buffer is full it submits what there is and goes
// on, so that a picture may need any amount.
class CommandRecorder {
public:
    static constexpr std::size_t stream_words = std::size_t{10} << 20; // holds a 4K picture

    // Words to fill at once, and where shaders find them.
    struct Room {
        std::uint32_t address;
        std::span<std::uint32_t> words;
    };

    CommandRecorder(const Device& device, std::size_t art_budget);

    void begin(Size size);
    // Quads are measured from its corner.
    void aim_at(ScreenRect target);
    void fill_with_black();
    void use(std::string_view effect, const Effects::Parameters& parameters = {}, PipelineState state = {});
    void add(const Quad& quad);

    // Before a solid scene is streamed, since it may submit: makes its images, with shadow maps of at least that size.
    void prepare_depths(Size shadows);
    void clear_depths();
    // `corners` is their address in the atlas. `record` is the instance's number.
    void add_mesh(std::uint32_t corners, std::uint32_t count, std::uint32_t record);
    // From then on, shaders can read these as they are now.
    void keep_shadows();
    void keep_depths();

    // Copies these areas of the target, as they are now, to the backdrop.
    void keep_backdrop(std::span<const ScreenRect> areas);

    std::optional<std::uint32_t> find_in_atlas(Atlas::Key key) const { return atlas_.find(key); }
    std::size_t atlas_room() const { return std::min(atlas_.capacity() / 4, stream_words); }
    Room add_to_atlas(Atlas::Key key, std::size_t words);
    // It lasts for as long as `submissions` stays the same.
    Room add_to_stream(std::size_t words);
    std::size_t submissions() const { return submissions_; }

    // Ends the drawing, for commands that copy the picture.
    vk::Image picture_to_copy();
    Size size() const { return picture_->color.size(); }
    const vk::raii::CommandBuffer& commands();
    void submit(vk::Semaphore awaited = {}, vk::Semaphore signalled = {});
    // For the whole picture.
    GpuWork wait();

private:
    struct Picture {
        Texture color, backdrop;
        vk::raii::Framebuffer framebuffer = nullptr;
    };
    struct Depths {
        Texture tested, kept, shadows;
        vk::raii::Framebuffer of_picture = nullptr, of_shadows = nullptr;
    };
    vk::raii::Framebuffer framebuffer_of(Pass pass, std::initializer_list<vk::ImageView> views, Size size) const;
    void begin_pass(Pass pass);
    void end_batch();
    void end_pass();

    const Device& device_;
    Atlas atlas_;
    Buffer atlas_buffer_, stream_, quads_;
    Effects effects_;
    std::optional<Picture> picture_;
    std::optional<Depths> depths_;
    Submission submission_;

    std::vector<vk::BufferCopy> uploads_;
    std::size_t streamed_ = 0, submissions_ = 0;
    std::uint32_t quad_count_ = 0, batch_start_ = 0;
    ScreenRect target_;
    vk::Pipeline pipeline_;
    Effects::Parameters parameters_{};
    Pass wanted_pass_ = Pass::flat;
    std::optional<Pass> pass_; // that has begun
    bool is_applied_ = false;  // the pipeline, for meshes
    GpuWork work_;
    double earlier_milliseconds_ = 0;
};

} // namespace craterline::gpu
