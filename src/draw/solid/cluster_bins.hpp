#pragma once

#include "draw/solid/solid_scene.hpp"

namespace craterline::solid {

constexpr int tile_pixels = 64;

inline Size tiles_over(ScreenRect area) {
    return {ceil_div(area.width(), tile_pixels), ceil_div(area.height(), tile_pixels)};
}

// How faces come to lie on a picture. There a point's z is its nearness: one over its depth, or its height in a shadow
// map.
struct Projection {
    static constexpr float abyss = 512; // heights count from that far down, so that they are positive

    static Projection of(const Lens& lens, ScreenRect area) { return {lens.projection(), area, false}; }
    static Projection of(const ShadowMap& map) {
        return {translation({0, 0, abyss}) * map.projection(), ScreenRect::of(map.size), true};
    }

    mat4 transform{1};
    ScreenRect area;
    bool is_parallel = false;
};

// Some faces of one draw, which a tile leaves out all at once if what it has drawn hides their box.
struct Cluster {
    static constexpr int most_faces = 64;

    ScreenRect box() const { return {edges[0], edges[1], edges[2], edges[3]}; }

    const MeshDraw* draw;
    const Vertex* vertices;
    const std::uint32_t* corners;
    int faces;
    float nearest;
    std::array<std::uint16_t, 4> edges;
};

// The clusters of a picture, sorted into square tiles, nearest first.
class ClusterBins {
public:
    // Forgets the last. Returns how many jobs `find` has, which any threads may do.
    std::size_t begin(std::span<const MeshDraw> draws, const Projection& projection);
    void find(std::size_t job);
    void sort();

    const Projection& projection() const { return projection_; }
    // The tiles cover the projection's area, row by row.
    std::size_t tiles() const { return tiles_over(projection_.area).area(); }
    ScreenRect area_of(std::size_t tile) const;
    std::span<const Cluster* const> in(std::size_t tile) const { return bins_[tile]; }

private:
    static constexpr int ranks = 1024;
    // All that sorting reads of a cluster, which is a third of it.
    struct Entry {
        const Cluster* cluster;
        std::uint64_t rank : 16, first_column : 12, first_row : 12, last_column : 12, last_row : 12;
    };
    struct alignas(cache_line_bytes) Found {
        std::vector<Cluster> clusters;
        std::vector<Entry> entries;
    };

    Projection projection_;
    std::vector<std::span<const MeshDraw>> jobs_;
    std::vector<Found> found_;
    std::vector<Entry> by_nearness_;
    std::vector<std::vector<const Cluster*>> bins_;
};

} // namespace craterline::solid
