#pragma once

#include <vector>

#include "sheet.hpp"

namespace craterline::ground {

// A convex solid: what lies behind all its faces. In texels, with x east, y south and z up.
struct Solid {
    struct Face {
        vec3 normal{};
        float distance = 0; // from `centre`
    };
    vec3 centre{};
    float radius = 0; // nothing of it is farther from `centre`
    Pigment pigment;
    std::vector<Face> faces;
};

enum class Finish : std::uint8_t { rock, steel };

// Draws the solids and their shadow as the units' camera sees them, into the square `slot` of a sheet of props.
// The origin lands `drop` texels below the slot's centre.
void draw_solids(const std::vector<Solid>& solids, Finish finish, float drop, MaterialImage& sheet, int slot);

} // namespace craterline::ground
