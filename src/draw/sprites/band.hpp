#pragma once

#include "draw/draw_list.hpp"
#include "draw/sprites/kernels.hpp"

namespace craterline {

// Some whole rows of the target, which one thread draws from ground to overlays while they are in its cache.
struct Band {
    ImageView pixels;
    int top = 0;
    const Kernels* kernels = nullptr;

    ScreenRect area() const { return {0, top, pixels.width, top + pixels.height}; }
    ImageView part(ScreenRect inside) const { return pixels.part(inside.moved({0, -top})); }
};

void draw_ground(const Band& band, const DrawList& list);
void draw_item(const Band& band, const DrawList& list, const DrawItem& item, const Sprite* upcoming = nullptr);
// Sets the pixels that the item covers by a half or more to `label`.
void draw_shape(const Band& band, const DrawItem& item, Pixel label);
void draw_stroke(const Band& band, const Stroke& stroke);
// Into `out`, which has the band's size and may be its own pixels.
void draw_through_fog(const Band& band, const DrawList& list, const Canvas& out, bool streamed);

} // namespace craterline
