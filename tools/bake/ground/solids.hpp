#pragma once

#include <vector>

#include "sheet.hpp"

namespace craterline::ground {

// In texels: x east, y south, z up.
struct Vec3 {
    float x = 0, y = 0, z = 0;

    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float by) { return {a.x * by, a.y * by, a.z * by}; }
};
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 unit(Vec3 v) { return v * (1 / std::max(std::sqrt(dot(v, v)), 1e-6F)); }

// A convex solid: what lies behind all its faces.
struct Solid {
    struct Face {
        Vec3 normal;
        float distance = 0; // from `centre`
    };
    Vec3 centre;
    float radius = 0; // nothing of it is farther from `centre`
    Pigment pigment;
    std::vector<Face> faces;
};

enum class Finish : std::uint8_t { rock, steel };

// Draws the solids and their shadow as the units' camera sees them, into the square `slot` of a sheet of props.
// The origin lands `drop` texels below the slot's centre.
void draw_solids(const std::vector<Solid>& solids, Finish finish, float drop, MaterialImage& sheet, int slot);

} // namespace craterline::ground
