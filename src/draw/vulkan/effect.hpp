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

// The pipeline of one .fx file, which blends premultiplied colour over the picture, and its parameters.
class ShaderEffect {
public:
    using Parameters = std::array<std::uint32_t, 8>; // `Own` in the shaders

    ShaderEffect(const Device& device, const EffectCode& code, vk::DescriptorSetLayout resources, vk::RenderPass pass);

    const Parameters& parameters() const { return parameters_; }
    void set(const Parameters& parameters) { parameters_ = parameters; }
    // For quads that are measured from the corner of `target`, and clipped to it.
    void apply(const vk::raii::CommandBuffer& commands, vk::DescriptorSet resources, ScreenRect target) const;

private:
    vk::raii::PipelineLayout layout_;
    vk::raii::Pipeline pipeline_;
    Parameters parameters_{};
};

// Every effect of the build, and what they share: the pass that they draw in, and the resources of Common.hlsli.
class Effects {
public:
    explicit Effects(const Device& device);

    ShaderEffect& named(std::string_view name);
    vk::RenderPass pass() const { return *pass_; }
    vk::DescriptorSet resources() const { return *resources_; }
    // Not while commands that use them are recorded or running.
    void use(vk::Buffer atlas, vk::Buffer stream, vk::ImageView backdrop, vk::Buffer quads) const;

private:
    const Device& device_;
    vk::raii::RenderPass pass_;
    vk::raii::DescriptorSetLayout layout_ = nullptr;
    vk::raii::DescriptorPool pool_ = nullptr;
    vk::raii::DescriptorSet resources_ = nullptr;
    std::map<std::string_view, ShaderEffect> effects_;
};

inline vk::Rect2D rect_of(ScreenRect area) { return {{area.left, area.top}, extent_of(area.size())}; }

} // namespace craterline::gpu
