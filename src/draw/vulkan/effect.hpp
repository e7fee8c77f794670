#pragma once

#include <map>

#include "draw/vulkan/device.hpp"
#include "draw/vulkan/effect_code.hpp"

namespace craterline::gpu {

// One instance of any effect, which says what the values mean.
struct Quad {
    ScreenRect area;
    std::array<std::uint32_t, 8> values{};
};

// What is drawn into: the picture alone, the picture with its depths, or the heights of the shadow maps.
enum class Pass : std::uint8_t { flat, solid, shadow };

// How an effect is applied, apart from its shaders.
struct PipelineState {
    // The nearer is the greater.
    enum class Depth : std::uint8_t { nearer, only_depth, same };

    Pass pass = Pass::flat;
    bool draws_meshes = false; // and not quads
    Depth depth = Depth::nearer;
    bool is_mirrored = false, is_two_sided = true;

    friend auto operator<=>(const PipelineState&, const PipelineState&) = default;
};

// Every effect of the build, and what they share: the passes that they draw in, and the resources of Common.hlsli and
// Solid.hlsli. Each blends premultiplied colour over the picture.
class Effects {
public:
    using Parameters = std::array<std::uint32_t, 8>; // `Own` in the shaders

    explicit Effects(const Device& device);

    vk::RenderPass pass(Pass which) const { return *passes_[static_cast<std::size_t>(which)]; }
    // It is made when it is first asked for.
    vk::Pipeline pipeline(std::string_view effect, PipelineState state);
    // For what is measured from the corner of `target`, and clipped to it.
    void apply(const vk::raii::CommandBuffer& commands, vk::Pipeline pipeline, const Parameters& parameters,
               ScreenRect target) const;

    // Not while commands that use them are recorded or running.
    void bind(std::uint32_t binding, vk::Buffer buffer) const;
    void bind(std::uint32_t binding, vk::ImageView image) const;
    static constexpr std::uint32_t atlas = 0, stream = 1, backdrop = 2, quads = 3, shadows = 4, solid_depth = 5;

private:
    const Device& device_;
    std::array<vk::raii::RenderPass, 3> passes_;
    vk::raii::DescriptorSetLayout bindings_ = nullptr;
    vk::raii::PipelineLayout layout_ = nullptr;
    vk::raii::DescriptorPool pool_ = nullptr;
    vk::raii::DescriptorSet resources_ = nullptr;
    std::map<std::pair<std::string_view, PipelineState>, vk::raii::Pipeline> pipelines_;
};

inline vk::Rect2D rect_of(ScreenRect area) { return {{area.left, area.top}, extent_of(area.size())}; }

} // namespace craterline::gpu
