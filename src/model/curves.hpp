#pragma once

#include <vector>

#include "model/shape.hpp"

namespace craterline::models {

struct CurvePoint {
    vec2 at;
    float edge = 0; // `Face::edge` of the stretch to the next point
};
using Curve = std::vector<CurvePoint>;

// In x and y, anticlockwise. The first point is repeated at the end.
Curve section_of(const Shape& shape);
// Radius and z, from the bottom outwards and up. The radius reaches half of the section's narrower side.
Curve profile_of(const Shape& shape);

} // namespace craterline::models
