#pragma once

#include "base/math/vectors.hpp"
#include "scene/snapshot.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline {

// Beyond its edge the map goes on as in a mirror. This is the column or row that one stands for, of `count`.
inline int mirrored_index(int index, int count) {
    const int folded = floor_mod(index, 2 * count);
    return folded < count ? folded : 2 * count - 1 - folded;
}
template <class Space>
Point<Space> mirrored_into(Point<Space> point, Size size) {
    return {mirrored_index(point.x, size.width), mirrored_index(point.y, size.height)};
}

// Of a field, smoothly, from 0 to 1.
float share_at(const paint::UnormField& field, MapPosition at);

// The shape of the ground as a viewer knows it: the landscape with its craters sunk in, and hills around the map.
// What the viewer has not explored is flat, or its outline would show against the sky.
class HeightField {
public:
    static constexpr float lowest = -110, highest = 330; // with all that stands on it

    HeightField(const paint::Landscape& landscape, const Terrain& terrain);

    void use(const ScarMap& scars, const TileGrid<TileSight>& sight);
    // It grows when what is known of that area changes. The area is at most 4 tiles a side.
    std::uint32_t version_of(TileRect area) const;

    float height_at(MapPosition at) const { return bare_height_at(at) + dent_at(at); }
    // With no craters; and with no walls either.
    float bare_height_at(MapPosition at) const;
    float floor_at(MapPosition at) const { return height_in(floors_, at); }
    // Walls stand where this is over 0.
    bool has_walls() const { return !walls_.empty(); }
    float wall_share_at(CellPoint cell) const;
    float wall_top_at(MapPosition at) const { return height_in(wall_tops_, at); }
    float dent_at(MapPosition at) const;
    vec3 normal_around(MapPosition at, float radius) const;
    // It rises and falls gently, whatever lies below.
    float flight_level_at(MapPosition at) const;
    bool is_explored(TilePoint tile) const {
        return sight_.empty() || sight_[mirrored_into(tile, tiles_)] != TileSight::unexplored;
    }
    const ScarMap& scars() const { return scars_; }
    Size tiles() const { return tiles_; }
    std::size_t bytes() const {
        return floors_.values().size_bytes() + wall_tops_.values().size_bytes() + walls_.values().size();
    }

private:
    void raise_cliff_tiles(const Terrain& terrain);
    float height_in(const CellGrid<std::int16_t>& heights, MapPosition at) const;
    float known_share_at(MapPosition at) const;
    float hilliness_at(MapPosition at) const;
    void explore(const TileGrid<TileSight>& sight);
    void note_change(TilePoint tile);

    CellGrid<std::int16_t> floors_, wall_tops_;
    paint::UnormField walls_;
    Size tiles_;
    TileGrid<float> hilliness_; // of the land beyond the edge that mirrors each tile; empty for none
    ScarMap scars_;
    TileGrid<TileSight> sight_;    // empty when there is no fog
    TileGrid<std::uint8_t> known_; // for each corner of a tile, whether an explored one touches it
    TileGrid<std::uint32_t> versions_;
    std::uint32_t version_ = 0;
};

} // namespace craterline
