#pragma once

#include <optional>

#include "draw/mesh/pattern.hpp"
#include "draw/mesh/texture.hpp"

namespace craterline::models {

// Colours are linear. docs/art/models.md explains each field.
struct Material {
    vec3 color{0.3F}, color2{0.3F};
    float metal = 0, gloss = 0.3F;
    float team = 0, team2 = 0;
    float glow = 0, glow2 = 0;
    float grime = 0, wear = 0, bump = 0;
    float tip = 0;
    bool shadow = true;
    Pattern pattern = Pattern::none;
    float cell = 4;

    // Those of glTF. Each texture multiplies what it is named for.
    vec3 emission{0};
    std::optional<Texture> color_texture, metal_roughness_texture, emission_texture;
    float least_alpha = 0; // where `color_texture` has less, there is a hole
    bool is_two_sided = false;
};

} // namespace craterline::models
