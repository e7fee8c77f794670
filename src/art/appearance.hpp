#pragma once

#include "art/sprite_set.hpp"
#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// What cloaking, warping in and the like do to every image of a sprite.
struct Appearance {
    Pixel color = white;
    float opacity = 1;
    float brightness = 1;
    float warp = 0;       // how much has yet to warp in
    bool shimmer = false; // also shows as a shimmer, or only as one at no opacity
    bool hallucination = false;
};

Appearance appearance_of(const SeenUnit& unit, float warp);

// For StarCraft's numbered draw modes.
struct RawMode {
    LayerMode layer = LayerMode::normal;
    Appearance appearance;
};
RawMode raw_mode(int number, Pixel color);

// These give an item all but its sprite and place.
void style_body(DrawItem& item, const Appearance& appearance, LayerMode layer, double time);
DrawItem shimmer_item(Zoom zoom, double time);

} // namespace craterline
