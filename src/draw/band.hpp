#pragma once

#include "draw/draw_list.hpp"
#include "draw/kernels.hpp"

namespace craterline {

// Some whole rows of the target, which one thread draws from ground to overlays while they are in its cache.
struct Band {
    ImageView target; // all of it
    int top = 0, bottom = 0;
    const Kernels* kernels = nullptr;

    ScreenRect area() const { return {0, top, target.width, bottom}; }
};

void draw_ground(const Band& band, const DrawList& list);
void draw_item(const Band& band, const DrawList& list, const DrawItem& item);
void draw_fog(const Band& band, const DrawList& list);

} // namespace craterline
