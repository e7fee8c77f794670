#pragma once

#include "base/math/transforms.hpp"

// World space has x east, y north and z up, with the unit's position at its origin.
namespace craterline::models {

constexpr float overhead_elevation = 51 * pi / 180;

// The z of the ground, for a model whose shadow lies `altitude` map pixels below it on the screen.
inline float ground_below(float altitude) { return -altitude / std::cos(overhead_elevation); }

// Orthographic, looking north and down.
struct SpriteCamera {
    float elevation = overhead_elevation; // radians above the ground, more than 0
    float heading = 0;                    // of the model, in radians clockwise from north
    float density = hd_texels_per_pixel;  // pixels to a map pixel

    // The model points `screen_degrees` clockwise from up, as it appears after foreshortening.
    static SpriteCamera facing(float screen_degrees) {
        const float angle = screen_degrees * pi / 180;
        return {.heading = std::atan2(std::sin(angle) * std::sin(overhead_elevation), std::cos(angle))};
    }

    mat3 model_to_world() const { return {rotation({0, 0, -heading * 180 / pi})}; }
    vec3 towards_eye() const { return {0, -std::cos(elevation), std::sin(elevation)}; }
    // It is nearer to west than the shadows on the ground say, so that the walls in view catch some of it.
    static vec3 towards_sun() { return normalize(vec3(-0.66F, 0.12F, 0.74F)); }
};

// From world space to right, down and nearness, for an eye in the direction `towards`, which is not straight up.
inline mat3 view_from(vec3 towards) {
    const vec3 right = normalize(cross(vec3(0, 0, 1), towards));
    return transpose(mat3(right, cross(right, towards), towards));
}

} // namespace craterline::models
