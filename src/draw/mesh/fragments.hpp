#pragma once

#include "draw/mesh/rasteriser.hpp"
#include "draw/mesh/sprite_camera.hpp"

// What passes between the rasteriser and the shader.
namespace craterline::models {

// Points on one instance, with a row for each number so that they load as vectors.
struct alignas(64) FragmentBatch {
    static constexpr int most = 128;
    using Row = std::array<float, most>;
    using Rows = std::array<Row, 3>;

    // In the mesh's own space.
    Rows position, normal, face_normal;
    Row around, along, edge, openness;
    // What textures and vertices multiply the material by, if `is_textured`.
    Rows color_factor, emission_factor;
    Row metal_factor, roughness_factor;

    // What the shader gives: values for the screen, and the share of `color` that takes the player's.
    Rows color, glow;
    Row team;

    int count = 0;
    bool is_textured = false;
};

// The sun with its shadows, the sky and a fill light, in model space.
struct SceneLights {
    // The shadow map has `density` texels to a map pixel.
    SceneLights(const MeshScene& scene, const SpriteCamera& camera, float density);

    vec3 eye, sun, fill, rim;
    vec3 bounce; // the light that the ground throws up
    mat4 to_shadow_map;
    float shadow_texel; // in map pixels
    TexelGrid<float> shadow_map;
};

// `tile` is that of the instance's pattern, or null.
void shade(const MeshInstance& instance, const PatternTile* tile, const SceneLights& lights, FragmentBatch& batch);

// Linear light as a value for the screen, from 0 to 1, with highlights that roll off. It is looked up by the square
// root of the light's share of `brightest`.
struct ToneCurve {
    static constexpr int steps = 2048;
    static constexpr float brightest = 4;

    static const float* table();
};

} // namespace craterline::models
