#include "draw/vulkan/effect.hpp"

#include "draw/vulkan/storage.hpp"

namespace craterline::gpu {
namespace {

using ShaderStage = vk::ShaderStageFlagBits;
using Resource = vk::DescriptorType;

struct Constants {
    ScreenRect target;
    ShaderEffect::Parameters own;
};
constexpr vk::PushConstantRange constants_range{ShaderStage::eVertex | ShaderStage::eFragment, 0, sizeof(Constants)};

// Alpha is not written, so the picture stays opaque.
constexpr vk::PipelineColorBlendAttachmentState over_the_picture{
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = vk::BlendFactor::eOne,
    .dstColorBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
    .srcAlphaBlendFactor = vk::BlendFactor::eOne,
    .dstAlphaBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
    .colorWriteMask = vk::ColorComponentFlagBits::eR | vk::ColorComponentFlagBits::eG | vk::ColorComponentFlagBits::eB};

vk::raii::Pipeline pipeline_of(const Device& device, const EffectCode& code, vk::PipelineLayout layout,
                               vk::RenderPass pass) {
    const auto module_of = [&](std::span<const std::uint32_t> words) {
        return device.logical.createShaderModule({.codeSize = words.size_bytes(), .pCode = words.data()});
    };
    const vk::raii::ShaderModule vertex = module_of(code.vertex);
    const vk::raii::ShaderModule pixel = module_of(code.pixel);
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{.stage = ShaderStage::eVertex, .module = *vertex, .pName = "VS"},
         {.stage = ShaderStage::eFragment, .module = *pixel, .pName = "PS"}}};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleStrip};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo rasterization{.lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo samples;
    const vk::PipelineColorBlendStateCreateInfo blending{.attachmentCount = 1, .pAttachments = &over_the_picture};
    constexpr std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = changing.size(),
                                                     .pDynamicStates = changing.data()};
    return device.logical.createGraphicsPipeline(nullptr, {.stageCount = stages.size(),
                                                           .pStages = stages.data(),
                                                           .pVertexInputState = &input,
                                                           .pInputAssemblyState = &assembly,
                                                           .pViewportState = &viewport,
                                                           .pRasterizationState = &rasterization,
                                                           .pMultisampleState = &samples,
                                                           .pColorBlendState = &blending,
                                                           .pDynamicState = &dynamic,
                                                           .layout = layout,
                                                           .renderPass = pass});
}

// It keeps what the picture holds, since a picture may take several.
vk::raii::RenderPass pass_on(const Device& device) {
    constexpr auto layout = vk::ImageLayout::eColorAttachmentOptimal;
    const vk::AttachmentDescription picture{.format = pixel_format,
                                            .loadOp = vk::AttachmentLoadOp::eLoad,
                                            .storeOp = vk::AttachmentStoreOp::eStore,
                                            .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                            .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                            .initialLayout = layout,
                                            .finalLayout = layout};
    const vk::AttachmentReference reference{0, layout};
    const vk::SubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
    return device.logical.createRenderPass(
        {.attachmentCount = 1, .pAttachments = &picture, .subpassCount = 1, .pSubpasses = &subpass});
}

} // namespace

ShaderEffect::ShaderEffect(const Device& device, const EffectCode& code, vk::DescriptorSetLayout resources,
                           vk::RenderPass pass)
    : layout_(device.logical, {.setLayoutCount = 1,
                               .pSetLayouts = &resources,
                               .pushConstantRangeCount = 1,
                               .pPushConstantRanges = &constants_range}),
      pipeline_(pipeline_of(device, code, *layout_, pass)) {}

void ShaderEffect::apply(const vk::raii::CommandBuffer& commands, vk::DescriptorSet resources,
                         ScreenRect target) const {
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, resources, {});
    commands.pushConstants<Constants>(*layout_, constants_range.stageFlags, 0, Constants{target, parameters_});
    commands.setViewport(0,
                         vk::Viewport{static_cast<float>(target.left), static_cast<float>(target.top),
                                      static_cast<float>(target.width()), static_cast<float>(target.height()), 0, 1});
    commands.setScissor(0, rect_of(target));
}

Effects::Effects(const Device& device) : device_(device), pass_(pass_on(device)) {
    constexpr std::array<vk::DescriptorSetLayoutBinding, 4> bindings{
        {{0, Resource::eStorageBuffer, 1, ShaderStage::eFragment},
         {1, Resource::eStorageBuffer, 1, ShaderStage::eFragment},
         {2, Resource::eSampledImage, 1, ShaderStage::eFragment},
         {3, Resource::eStorageBuffer, 1, ShaderStage::eVertex}}};
    constexpr std::array<vk::DescriptorPoolSize, 2> sizes{
        {{Resource::eStorageBuffer, 3}, {Resource::eSampledImage, 1}}};
    layout_ = device.logical.createDescriptorSetLayout({.bindingCount = bindings.size(), .pBindings = bindings.data()});
    pool_ = device.logical.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                                 .maxSets = 1,
                                                 .poolSizeCount = sizes.size(),
                                                 .pPoolSizes = sizes.data()});
    resources_ = std::move(device.logical.allocateDescriptorSets(
        {.descriptorPool = *pool_, .descriptorSetCount = 1, .pSetLayouts = &*layout_})[0]);
    for (const EffectCode& code : embedded_effects()) {
        effects_.try_emplace(code.name, device, code, *layout_, *pass_);
    }
}

ShaderEffect& Effects::named(std::string_view name) {
    const auto found = effects_.find(name);
    if (found == effects_.end()) { throw std::logic_error("the build has no effect " + std::string(name)); }
    return found->second;
}

void Effects::use(vk::Buffer atlas, vk::Buffer stream, vk::ImageView backdrop, vk::Buffer quads) const {
    const vk::DescriptorBufferInfo instances{quads, 0, VK_WHOLE_SIZE};
    const std::array<vk::DescriptorBufferInfo, 2> buffers{{{atlas, 0, VK_WHOLE_SIZE}, {stream, 0, VK_WHOLE_SIZE}}};
    const vk::DescriptorImageInfo image{.imageView = backdrop, .imageLayout = vk::ImageLayout::eShaderReadOnlyOptimal};
    const std::array<vk::WriteDescriptorSet, 3> writes{{{.dstSet = *resources_,
                                                         .descriptorCount = buffers.size(),
                                                         .descriptorType = Resource::eStorageBuffer,
                                                         .pBufferInfo = buffers.data()},
                                                        {.dstSet = *resources_,
                                                         .dstBinding = 2,
                                                         .descriptorCount = 1,
                                                         .descriptorType = Resource::eSampledImage,
                                                         .pImageInfo = &image},
                                                        {.dstSet = *resources_,
                                                         .dstBinding = 3,
                                                         .descriptorCount = 1,
                                                         .descriptorType = Resource::eStorageBuffer,
                                                         .pBufferInfo = &instances}}};
    device_.logical.updateDescriptorSets(writes, {});
}

} // namespace craterline::gpu
