#include "models/lighting.hpp"

namespace craterline::models {
namespace {

constexpr float shadow_texels_per_pixel = 3;

float highlight(float alignment, float roughness) {
    const float squared = roughness * roughness;
    const float spread = alignment * alignment * (squared - 1) + 1;
    return std::min(0.25F * squared / (spread * spread), 14.0F);
}

// At eye level it is low and opposite the sun, to reach under roofs and bellies.
vec3 towards_fill(const SpriteCamera& camera) {
    return normalize(camera.lit_from_front ? vec3(0.5F, -0.86F, 0.05F) : vec3(-0.3F, -0.85F, 0.42F));
}

// What a mirror would show: earth, a bright horizon, then sky.
vec3 surroundings(float up) {
    const vec3 sky = mix(vec3(0.8F, 0.76F, 0.7F), vec3(0.24F, 0.32F, 0.48F), smoothstep(0.05F, 0.7F, up));
    return mix(vec3(0.13F, 0.1F, 0.07F), sky, smoothstep(-0.4F, 0.1F, up));
}

} // namespace

Lighting::Lighting(const PosedMesh& stage, const SpriteCamera& camera)
    : eye_(camera.towards_eye() * camera.model_to_world()),
      sun_(towards_sun(camera) * camera.model_to_world()),
      fill_(towards_fill(camera) * camera.model_to_world()),
      rim_(normalize(vec3(0.85F, 0.45F, 0.15F)) * camera.model_to_world()),
      bounce_(camera.lit_from_front ? vec3(0.3F, 0.25F, 0.19F) : vec3(0.13F, 0.1F, 0.07F)),
      sun_halfway_(normalize(sun_ + eye_)),
      fill_halfway_(normalize(fill_ + eye_)),
      to_shadow_map_(scaling({shadow_texels_per_pixel, shadow_texels_per_pixel, 1}) *
                     mat4(view_from(towards_sun(camera)) * camera.model_to_world())) {
    const Projection projection(stage, to_shadow_map_, 4, 1);
    to_shadow_map_ = translation({-projection.area.left, -projection.area.top, 0}) * to_shadow_map_;
    shadow_map_ = TexelGrid<float>(projection.area.size(), std::numeric_limits<float>::lowest());
    rasterize(stage.solid_triangles(), projection.points, shadow_map_);
}

float Lighting::sunlit(vec3 position, vec3 plane) const {
    // Lifted off the surface by more than the filter's reach, so that a slope does not shade itself.
    const vec3 place = transformed(to_shadow_map_, position + plane * 0.45F);
    const int x = static_cast<int>(place.x) - 1;
    const int y = static_cast<int>(place.y) - 1;
    const auto weights = [](float t) { return vec3(0.5F * (1 - t) * (1 - t), 0.5F + t * (1 - t), 0.5F * t * t); };
    const vec3 across = weights(place.x - x - 1);
    const vec3 down = weights(place.y - y - 1);
    float lit = 0;
    for (int row = 0; row < 3; ++row) {
        const float* nearness = &shadow_map_[{x, y + row}];
        lit += down[row] * dot(across, step(vec3(nearness[0], nearness[1], nearness[2]), vec3(place.z + 0.2F)));
    }
    return lit;
}

Radiance Lighting::shade(const ShadingPoint& surface, const MeshPoint& spot, vec3 plane) const {
    const vec3 n = surface.normal;
    const float open = spot.openness * (0.3F + 0.7F * spot.openness);
    const float sun_slant = dot(n, sun_);
    const float sun_share = sun_slant > 0 ? sun_slant * sunlit(spot.in_model, plane) * (0.55F + 0.45F * open) : 0;
    const vec3 sun = vec3(2.1F, 1.86F, 1.5F) * sun_share;
    const vec3 fill = vec3(0.56F, 0.52F, 0.48F) * (saturate(dot(n, fill_)) * open);
    const vec3 sky = mix(bounce_, vec3(0.25F, 0.32F, 0.46F), 0.5F + 0.5F * n.z) * open;
    const vec3 scattered = surface.color * (sun + fill + sky) * (1 - 0.55F * surface.metal);

    const float facing = saturate(dot(n, eye_));
    const float grazing = (1 - facing) * (1 - facing);
    const float roughness = 0.08F + 0.6F * (1 - surface.gloss) * (1 - surface.gloss);
    const vec3 mirrored = sun * highlight(saturate(dot(n, sun_halfway_)), roughness) +
                          fill * (0.5F * highlight(saturate(dot(n, fill_halfway_)), roughness + 0.1F)) +
                          surroundings(2 * facing * n.z - eye_.z) * (0.6F * open);
    const vec3 tinted = scattered + mirrored * surface.color * surface.metal;
    const vec3 rim = vec3(0.3F, 0.42F, 0.6F) * (saturate(dot(n, rim_)) * grazing * open);
    const vec3 sheen = mirrored * (surface.gloss * (0.07F + 0.2F * grazing * grazing)) + rim * (surface.color + 0.2F);
    const vec3 color = tinted + sheen;
    // A lamp is brightest where it is seen squarely, which gives it a core and a shape.
    return {color, surface.team * (1 - sheen.g / (color.g + 1e-5F)),
            surface.emission * (0.35F + 0.65F * facing * facing)};
}

} // namespace craterline::models
