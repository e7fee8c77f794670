#include "draw/vulkan/effect.hpp"

#include "draw/vulkan/storage.hpp"

namespace craterline::gpu {
namespace {

using ShaderStage = vk::ShaderStageFlagBits;
using Resource = vk::DescriptorType;

struct Constants {
    ScreenRect target;
    Effects::Parameters own;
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
                               vk::RenderPass pass, PipelineState state) {
    const auto module_of = [&](std::span<const std::uint32_t> words) {
        return device.logical.createShaderModule({.codeSize = words.size_bytes(), .pCode = words.data()});
    };
    const vk::raii::ShaderModule vertex = module_of(code.vertex);
    const vk::raii::ShaderModule pixel = module_of(code.pixel);
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{.stage = ShaderStage::eVertex, .module = *vertex, .pName = "VS"},
         {.stage = ShaderStage::eFragment, .module = *pixel, .pName = "PS"}}};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{
        .topology = state.draws_meshes ? vk::PrimitiveTopology::eTriangleList : vk::PrimitiveTopology::eTriangleStrip};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo rasterization{
        .cullMode = state.is_two_sided ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack,
        .frontFace = state.is_mirrored ? vk::FrontFace::eCounterClockwise : vk::FrontFace::eClockwise,
        .lineWidth = 1};
    const bool is_same = state.depth == PipelineState::Depth::same;
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = is_same ? VK_FALSE : VK_TRUE,
        .depthCompareOp = is_same ? vk::CompareOp::eEqual : vk::CompareOp::eGreater};
    vk::PipelineColorBlendAttachmentState blend = over_the_picture;
    // An opaque face need not read what it covers.
    if (state.draws_meshes && !is_same) { blend.blendEnable = VK_FALSE; }
    if (state.depth == PipelineState::Depth::only_depth) { blend.colorWriteMask = {}; }
    const vk::PipelineMultisampleStateCreateInfo samples;
    const vk::PipelineColorBlendStateCreateInfo blending{.attachmentCount = state.pass == Pass::shadow ? 0U : 1U,
                                                         .pAttachments = &blend};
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
                                                           .pDepthStencilState = &depth,
                                                           .pColorBlendState = &blending,
                                                           .pDynamicState = &dynamic,
                                                           .layout = layout,
                                                           .renderPass = pass});
}

// It keeps what its images hold, since a picture may take several.
vk::raii::RenderPass pass_on(const Device& device, Pass pass) {
    const auto attachment = [](vk::Format format, vk::ImageLayout layout) {
        return vk::AttachmentDescription{.format = format,
                                         .loadOp = vk::AttachmentLoadOp::eLoad,
                                         .storeOp = vk::AttachmentStoreOp::eStore,
                                         .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                         .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                         .initialLayout = layout,
                                         .finalLayout = layout};
    };
    const std::uint32_t colors = pass == Pass::shadow ? 0 : 1;
    const vk::AttachmentReference color{0, vk::ImageLayout::eColorAttachmentOptimal};
    const vk::AttachmentReference depth{colors, vk::ImageLayout::eDepthStencilAttachmentOptimal};
    const std::array both{attachment(pixel_format, color.layout), attachment(depth_format, depth.layout)};
    const vk::SubpassDescription subpass{.colorAttachmentCount = colors,
                                         .pColorAttachments = &color,
                                         .pDepthStencilAttachment = pass == Pass::flat ? nullptr : &depth};
    return device.logical.createRenderPass({.attachmentCount = pass == Pass::solid ? 2U : 1U,
                                            .pAttachments = &both[1 - colors],
                                            .subpassCount = 1,
                                            .pSubpasses = &subpass});
}

} // namespace

Effects::Effects(const Device& device)
    : device_(device),
      passes_{pass_on(device, Pass::flat), pass_on(device, Pass::solid), pass_on(device, Pass::shadow)} {
    constexpr std::array<vk::DescriptorSetLayoutBinding, 6> bindings{
        {{atlas, Resource::eStorageBuffer, 1, constants_range.stageFlags},
         {stream, Resource::eStorageBuffer, 1, constants_range.stageFlags},
         {backdrop, Resource::eSampledImage, 1, ShaderStage::eFragment},
         {quads, Resource::eStorageBuffer, 1, ShaderStage::eVertex},
         {shadows, Resource::eSampledImage, 1, ShaderStage::eFragment},
         {solid_depth, Resource::eSampledImage, 1, ShaderStage::eFragment}}};
    constexpr std::array<vk::DescriptorPoolSize, 2> sizes{
        {{Resource::eStorageBuffer, 3}, {Resource::eSampledImage, 3}}};
    bindings_ =
        device.logical.createDescriptorSetLayout({.bindingCount = bindings.size(), .pBindings = bindings.data()});
    layout_ = device.logical.createPipelineLayout({.setLayoutCount = 1,
                                                   .pSetLayouts = &*bindings_,
                                                   .pushConstantRangeCount = 1,
                                                   .pPushConstantRanges = &constants_range});
    pool_ = device.logical.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                                 .maxSets = 1,
                                                 .poolSizeCount = sizes.size(),
                                                 .pPoolSizes = sizes.data()});
    resources_ = std::move(device.logical.allocateDescriptorSets(
        {.descriptorPool = *pool_, .descriptorSetCount = 1, .pSetLayouts = &*bindings_})[0]);
}

vk::Pipeline Effects::pipeline(std::string_view effect, PipelineState state) {
    if (const auto known = pipelines_.find({effect, state}); known != pipelines_.end()) { return *known->second; }
    const std::vector<EffectCode> all = embedded_effects();
    const auto code = std::ranges::find(all, effect, &EffectCode::name);
    if (code == all.end()) { throw std::logic_error("the build has no effect " + std::string(effect)); }
    return *pipelines_.try_emplace({code->name, state}, pipeline_of(device_, *code, *layout_, pass(state.pass), state))
                .first->second;
}

void Effects::apply(const vk::raii::CommandBuffer& commands, vk::Pipeline pipeline, const Parameters& parameters,
                    ScreenRect target) const {
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *resources_, {});
    commands.pushConstants<Constants>(*layout_, constants_range.stageFlags, 0, Constants{target, parameters});
    commands.setViewport(0,
                         vk::Viewport{static_cast<float>(target.left), static_cast<float>(target.top),
                                      static_cast<float>(target.width()), static_cast<float>(target.height()), 0, 1});
    commands.setScissor(0, rect_of(target));
}

void Effects::bind(std::uint32_t binding, vk::Buffer buffer) const {
    const vk::DescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
    device_.logical.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = *resources_,
                                                                .dstBinding = binding,
                                                                .descriptorCount = 1,
                                                                .descriptorType = Resource::eStorageBuffer,
                                                                .pBufferInfo = &whole},
                                         {});
}

void Effects::bind(std::uint32_t binding, vk::ImageView image) const {
    const vk::DescriptorImageInfo read{.imageView = image, .imageLayout = vk::ImageLayout::eShaderReadOnlyOptimal};
    device_.logical.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = *resources_,
                                                                .dstBinding = binding,
                                                                .descriptorCount = 1,
                                                                .descriptorType = Resource::eSampledImage,
                                                                .pImageInfo = &read},
                                         {});
}

} // namespace craterline::gpu
