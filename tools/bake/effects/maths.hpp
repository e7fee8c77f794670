#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/math/dice.hpp"
#include "base/math/hash.hpp"
#include "base/pixel.hpp"

namespace craterline::effects {

constexpr float full_turn = 2 * pi;
constexpr float degree = full_turn / 360;

// World space is (east, south, up) and view space (right, down, away), both in map pixels from the effect's position.
constexpr float view_sine = 0.777146F; // of the 51 degrees from which the camera looks down
constexpr float view_cosine = 0.629320F;

inline vec3 to_view(vec3 world) {
    return {world.x, world.y * view_sine - world.z * view_cosine, -world.y * view_cosine - world.z * view_sine};
}
inline float height_of(vec3 view) { return -view.y * view_cosine - view.z * view_sine; }

// A gamma of 2 is near enough for colours that are chosen by eye.
inline vec3 to_linear(vec3 display) { return display * display; }
inline vec3 to_display(vec3 linear) { return glm::sqrt(linear); }
// As on film, a channel nears 1 without reaching it, so that a bright enough orange turns yellow and then white.
inline vec3 exposed(vec3 linear) { return to_display(1.0F - glm::exp(-linear)); }

inline Pixel to_pixel(vec3 color, float alpha) {
    const auto byte = [](float value) {
        return static_cast<unsigned>(static_cast<int>(saturate(value) * 510) + 1) / 2;
    };
    return rgba(byte(color.r), byte(color.g), byte(color.b), byte(alpha));
}

} // namespace craterline::effects
