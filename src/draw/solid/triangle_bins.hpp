#pragma once

#include <unordered_map>

#include "draw/solid/solid_scene.hpp"

namespace craterline::solid {

constexpr int tile_pixels = 64;

// On the screen and clockwise there. A corner's z is its nearness: one over its depth, or in a shadow map its height.
struct Triangle {
    static constexpr float least_area = 1e-4F;

    std::array<vec3, 3> corners;
    std::uint32_t first_corner; // in its mesh
    ScreenRect box;             // of the pixels whose centres it may cover
    const MeshDraw* draw;
};

// The corners of some faces, laid out for vectors: by corner, then axis, then face. Spare faces have no area.
struct FaceBlock {
    static constexpr int faces = 8;

    std::array<std::array<std::array<float, faces>, 3>, 3> corners{};
};

// The faces of some draws that may cover a pixel, sorted into square tiles.
class TriangleBins {
public:
    enum class Projection : std::uint8_t { perspective, parallel };

    // Forgets the last. The tiles cover `area`, row by row.
    void fill(std::span<const MeshDraw> draws, const mat4& transform, Projection projection, ScreenRect area);

    bool is_empty(std::size_t tile) const { return bins_[tile].empty(); }
    template <class Visit>
    void for_each_in(std::size_t tile, const Visit& visit) const {
        for (const std::uint32_t index : bins_[tile]) { visit(triangles_[index]); }
    }

    // The rest is for the vector code that `fill` calls.
    ScreenRect area() const { return area_; }
    // Good until the next call.
    std::span<const FaceBlock> blocks_of(const MeshDraw& draw);
    void add(const Triangle& triangle) {
        const auto index = static_cast<std::uint32_t>(triangles_.size());
        triangles_.push_back(triangle);
        const ScreenRect& box = triangle.box;
        const auto tile_of = [](int pixel) { return static_cast<unsigned>(pixel) / tile_pixels; };
        const unsigned first = tile_of(box.left - area_.left);
        const unsigned last = tile_of(box.right - 1 - area_.left);
        for (unsigned row = tile_of(box.top - area_.top); row <= tile_of(box.bottom - 1 - area_.top); ++row) {
            for (unsigned column = first; column <= last; ++column) { bins_[row * columns_ + column].push_back(index); }
        }
    }
    // A face that the near plane cuts, before its division by depth. `outwards` has the sign of the area of a face
    // that shows, and is 0 if both sides do.
    void add_clipped(const std::array<vec3, 3>& corners, float outwards, const MeshDraw& draw,
                     std::uint32_t first_corner);

private:
    ScreenRect area_;
    int columns_ = 0;
    std::vector<FaceBlock> blocks_;
    std::unordered_map<const std::uint32_t*, std::size_t> first_blocks_; // by corners, which many draws share
    std::vector<Triangle> triangles_;
    std::vector<std::vector<std::uint32_t>> bins_;
};

inline Size tiles_over(ScreenRect area) {
    return {ceil_div(area.width(), tile_pixels), ceil_div(area.height(), tile_pixels)};
}

} // namespace craterline::solid
