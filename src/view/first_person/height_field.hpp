#pragma once

#include "base/aligned_buffer.hpp"
#include "base/grid.hpp"
#include "draw/perspective/perspective.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// The shape of the ground as a viewer knows it: the landscape, roughened where it is steep, with its craters sunk in.
// What the viewer has not explored is flat, or its outline would show against the sky.
class HeightField {
public:
    HeightField(CellGrid<std::int16_t> landscape, Mood mood);

    void use(const ScarMap& scars, const TileGrid<TileSight>& sight);
    float height_at(MapPosition at) const;
    // It rises and falls gently, whatever lies below.
    float flight_level_at(MapPosition at) const;
    // Only those of `tiles` may be read.
    HeightNodes nodes(TileRect tiles, Workers& workers);
    std::size_t bytes() const { return landscape_.values().size_bytes() + node_count().area() * sizeof(float); }

private:
    float bare_height_at(MapPosition at) const;
    float known_share_at(MapPosition at) const;
    void explore(const TileGrid<TileSight>& sight);
    Size node_count() const;
    void make_nodes(TilePoint tile);

    CellGrid<std::int16_t> landscape_;
    float roughness_; // map pixels
    ScarMap scars_;
    TileGrid<TileSight> sight_;    // empty when there is no fog
    TileGrid<std::uint8_t> known_; // for each corner of a tile, whether an explored one touches it
    TileGrid<std::uint8_t> is_made_;
    AlignedBuffer<float> nodes_;
};

} // namespace craterline
