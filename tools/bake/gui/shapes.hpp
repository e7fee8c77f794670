#pragma once

#include <functional>
#include <vector>

#include "base/math/dice.hpp"
#include "base/math/noise.hpp"

// Lengths are in the pixels of a 1280x720 layout.
namespace craterline::gui_art {

struct Shape {
    vec2 least{}, most{};                // the corners of a box around it
    std::function<float(vec2)> distance; // to its edge, negative inside

    Shape grown(float by) const;
    Shape moved(vec2 by) const;
    Shape scaled(float by) const;
};

Shape operator|(const Shape& a, const Shape& b);
Shape operator&(const Shape& a, const Shape& b);
Shape operator-(const Shape& a, const Shape& b);

// `cut` is taken off each corner, at 45 degrees.
Shape box(float left, float top, float right, float bottom, float cut = 0);
Shape disc(vec2 centre, float radius);
Shape ring(vec2 centre, float radius, float width);
Shape polygon(const std::vector<vec2>& corners);
Shape stroke(const std::vector<vec2>& path, float width);
// The part of `area` under slanting bars.
Shape stripes(const Shape& area, float period);

} // namespace craterline::gui_art
