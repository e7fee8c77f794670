#pragma once

#include "art/sprite_set.hpp"
#include "base/image.hpp"
#include "files/file_tree.hpp"
#include "scene/terrain.hpp"

// The engine's own ground, to show art on: smoke, shadows and light are lost on a plain backdrop.
namespace craterline::browse {

struct GroundChoice {
    std::string_view name;
    TerrainKind kind;
};
constexpr std::array<GroundChoice, 4> ground_choices{{{"Dirt", TerrainKind::dirt},
                                                      {"Grass", TerrainKind::grass},
                                                      {"Sand", TerrainKind::sand},
                                                      {"Road", TerrainKind::road}}};

// `scale` is texels to a map pixel.
Result<Image> paint_ground_sample(const FileTree& data, TerrainKind kind, int scale);
// As much of it as is asked for.
Image spread_ground(const Image& sample, Size size);
// Draws a premultiplied picture as the engine would in that mode.
void lay_on_ground(Image& ground, const Image& picture, TexelPoint corner, LayerMode mode);

} // namespace craterline::browse
