#pragma once

#include "draw/solid/triangle_bins.hpp"

// What passes between the renderer and its vector code.
namespace craterline::solid {

using HeightView = BasicImageView<float>;

struct TileWork {
    const Scene& scene;
    std::span<const TriangleBins> opaque, translucent;
    std::array<HeightView, 2> shadows;
    ImageView picture; // has whole tiles, and `picture_margin` pixels more on each side
};
constexpr int picture_margin = 16;

struct Hit {
    const MeshDraw* draw = nullptr; // null for the ground and for nothing
    float depth = 0;                // 0 for nothing
};

void project_into(TriangleBins& bins, std::span<const MeshDraw> draws, const mat4& view,
                  TriangleBins::Projection projection);
// `heights` has the size of a tile, whose corner is at `corner`.
void draw_shadow_tile(std::span<const TriangleBins> bins, std::size_t tile, ScreenPoint corner, HeightView heights);
// Leaves each pixel's brightness in its alpha.
void draw_tile(const TileWork& work, std::size_t tile, ScreenRect area);
// Some rows of a picture that tiles have filled.
void smooth_edges(ConstImageView picture, int top, ImageView out);
// The same rows, where `out` is part of a larger picture that is `height` tall.
void enlarge(ConstImageView picture, int top, int height, ImageView out);
// The bins have the one tile of that pixel.
Hit hit_in(const TriangleBins& bins, const Lens& lens, ScreenPoint pixel);

} // namespace craterline::solid
