#pragma once

#include "draw/solid/cluster_bins.hpp"

// What passes between the renderer and its vector code.
namespace craterline::solid {

using HeightView = BasicImageView<float>;

struct TileWork {
    const Scene& scene;
    const ClusterBins& opaque;
    const ClusterBins& translucent;
    std::array<HeightView, 2> shadows;
    ImageView picture; // has whole tiles, and `picture_margin` pixels more on each side
};
constexpr int picture_margin = 16;

struct Hit {
    const MeshDraw* draw = nullptr; // null for the ground and for nothing
    float depth = 0;                // 0 for nothing
};

// At each pixel, the nearest draw's label, and its depth. They are 0 and infinity for nothing.
struct Survey {
    const MeshDraw* draws = nullptr;
    const Pixel* labels = nullptr; // one for each of them
    ImageView labelled;
    BasicImageView<float> depths;
};

// Adds those that may show.
void find_clusters(std::span<const MeshDraw> draws, const Projection& projection, std::vector<Cluster>& found);
// `heights` has whole tiles.
void draw_shadow_tile(const ClusterBins& bins, std::size_t tile, HeightView heights);
// Leaves each pixel's brightness in its alpha.
void draw_tile(const TileWork& work, std::size_t tile);
// Some rows of a picture that tiles have filled.
void smooth_edges(ConstImageView picture, int top, ImageView out);
// The same rows, where `out` is part of a larger picture that is `height` tall.
void enlarge(ConstImageView picture, int top, int height, ImageView out);
void survey_tile(const ClusterBins& bins, std::size_t tile, const Lens& lens, const Survey& survey);
// The bins' area is one pixel.
Hit hit_in(const ClusterBins& bins, const Lens& lens);

} // namespace craterline::solid
