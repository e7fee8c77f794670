#pragma once

#include "base/grid.hpp"
#include "model/posed_mesh.hpp"

// Parallel rays need no tracing: scan conversion answers the camera and the sun many times faster.
namespace craterline::models {

template <class Value>
using TexelGrid = Grid<Value, Texels>;

constexpr std::uint32_t no_triangle = 0xFFFFFFFF;

// A stage's vertices as right, down and nearness.
struct Projection {
    // `transform` gives texels. The area holds every vertex and `margin` more, and its sides are multiples of `grain`.
    Projection(const PosedMesh& stage, const mat4& transform, int margin, int grain);

    TexelRect area;
    std::vector<vec3> points; // from the area's corner
};

// Raises `nearness` wherever a triangle that faces the eye covers a texel's centre, and notes it in `winners` if given.
void rasterize(std::span<const PosedMesh::Triangle> triangles, std::span<const vec3> points, TexelGrid<float>& nearness,
               TexelGrid<std::uint32_t>* winners = nullptr);

// Two box filters of this radius, on each axis. Beyond the grid is zero.
template <class Value>
void blur(TexelGrid<Value>& grid, int radius) {
    const Size size = grid.size();
    const float weight = 1.0F / static_cast<float>(2 * radius + 1);
    std::vector<Value> line(std::max(size.width, size.height) + 2 * radius + 1);
    const auto filter = [&](Value* first, int count, int stride) {
        for (int i = 0; i < count; ++i) { line[i + radius + 1] = first[i * stride]; }
        std::fill_n(line.begin() + count + radius + 1, radius, Value(0));
        Value sum(0);
        for (int i = 0; i <= 2 * radius; ++i) { sum += line[i]; }
        for (int i = 0; i < count; ++i) {
            sum += line[i + 2 * radius + 1] - line[i];
            first[i * stride] = sum * weight;
        }
    };
    for (int pass = 0; pass < 2; ++pass) {
        for (int y = 0; y < size.height; ++y) { filter(&grid[{0, y}], size.width, 1); }
        for (int x = 0; x < size.width; ++x) { filter(&grid[{x, 0}], size.height, size.width); }
    }
}

} // namespace craterline::models
