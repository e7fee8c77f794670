#pragma once

#include <functional>
#include <vector>

#include "ground/noise.hpp"

// Lengths are in the pixels of a 1280x720 layout.
namespace craterline::gui_art {

using ground::Vec2;

struct Shape {
    Vec2 least, most;                    // the corners of a box around it
    std::function<float(Vec2)> distance; // to its edge, negative inside

    Shape grown(float by) const;
    Shape moved(Vec2 by) const;
    Shape scaled(float by) const;
};

Shape operator|(const Shape& a, const Shape& b);
Shape operator&(const Shape& a, const Shape& b);
Shape operator-(const Shape& a, const Shape& b);

// `cut` is taken off each corner, at 45 degrees.
Shape box(float left, float top, float right, float bottom, float cut = 0);
Shape disc(Vec2 centre, float radius);
Shape ring(Vec2 centre, float radius, float width);
Shape polygon(const std::vector<Vec2>& corners);
Shape stroke(const std::vector<Vec2>& path, float width);
// The part of `area` under slanting bars.
Shape stripes(const Shape& area, float period);

} // namespace craterline::gui_art
