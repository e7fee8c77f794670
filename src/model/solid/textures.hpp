#pragma once

#include "model/solid/solid_model.hpp"

// The textures of solid models and of the land. Those that are grey take their colour from what wears them.
namespace craterline::models {

constexpr float pattern_grey = 2.0F / 3; // what they have where they change nothing

inline bool has_own_textures(const Material& material) { return material.color_texture || material.emission_texture; }
// In map pixels.
inline float pattern_repeat(const Material& material) {
    return material.pattern == Pattern::none ? 32 : 8 * material.cell;
}

Image pattern_texture(const TextureRecipe& recipe);
Image own_texture(const Material& material);
Image rock_texture();
// As `solid::Atmosphere` wants it.
Image noise_texture();

} // namespace craterline::models
