#include "draw/mesh/fragments.hpp"

namespace craterline::models {

SceneLights::SceneLights(const MeshScene& scene, const SpriteCamera& camera, float density)
    : eye(camera.towards_eye() * camera.model_to_world()),
      sun(SpriteCamera::towards_sun() * camera.model_to_world()),
      fill(normalize(vec3(-0.3F, -0.85F, 0.42F)) * camera.model_to_world()),
      rim(normalize(vec3(0.85F, 0.45F, 0.15F)) * camera.model_to_world()),
      bounce(0.13F, 0.1F, 0.07F),
      to_shadow_map(scaling({density, density, 1}) *
                    mat4(view_from(SpriteCamera::towards_sun()) * camera.model_to_world())),
      shadow_texel(1 / density) {
    constexpr int margin = 4;
    const ProjectedScene projected(scene, to_shadow_map, margin, 1);
    to_shadow_map = translation({-projected.area.left, -projected.area.top, 0}) * to_shadow_map;
    DepthBuffer buffer(projected.area.size(), std::numeric_limits<float>::lowest(), DepthBuffer::Keeps::depth);
    rasterise(scene, projected, buffer);
    shadow_map = std::move(buffer.nearness);
}

const float* ToneCurve::table() {
    static const auto values = [] {
        std::array<float, steps + 1> made{};
        for (int i = 0; i <= steps; ++i) {
            const double linear = double{brightest} * i * i / (steps * steps);
            made[i] = static_cast<float>(std::pow(1 - std::exp(-linear * (1 + 0.45 * linear)), 1 / 2.2));
        }
        return made;
    }();
    return values.data();
}

} // namespace craterline::models
