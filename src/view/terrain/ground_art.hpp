#pragma once

#include "art/creep_tiles.hpp"
#include "art/tile_art.hpp"
#include "scene/terrain.hpp"
#include "view/terrain/ground_painter.hpp"
#include "view/terrain/scar_stamp.hpp"
#include "view/terrain/stack_clock.hpp"

namespace craterline {

// Where a map's ground pixels come from: its own art, or its tileset when the data has that, or else the painter.
// Painting is safe from any number of threads.
class GroundArt {
public:
    static Result<GroundArt> open(const std::shared_ptr<const Terrain>& terrain, std::optional<TileArt> tileset,
                                  const FileTree& files, bool gore);

    // Tiles with the same number look alike; a painted tile has none.
    std::optional<std::size_t> shared_tile(TilePoint tile) const {
        return painter_ ? std::nullopt : std::optional<std::size_t>(shared_tiles_[tile]);
    }
    std::size_t shared_tile_count() const { return shared_tile_count_; }

    // All that the creep on and around a tile does to its look, as a number; 0 for nothing.
    int creep_on(const TileGrid<std::uint8_t>& creep, TilePoint tile) const {
        return painter_ ? CreepNeighbours::of(creep, tile).bits : creep_edge_at(creep, tile) + 1;
    }
    // Creep on a tileset or a mosaic is whole tiles, which are shared; painted creep grows over each tile.
    bool shares_creep() const { return !painter_; }

    // What `paint` takes to show a tile at a time, in ticks; 0 for a still tile. It changes when the tile's look does
    // and comes round again with it, but does not count by ones.
    int animation_frame(TilePoint tile, double time) const {
        return clocks_.empty() ? 0 : clocks_[shared_tiles_[tile]].frame_at(animation_clock(time, tick_ms_));
    }
    bool is_animated() const { return !clocks_.empty(); }
    // The snapshot's, before each picture.
    void use_tick_length(double tick_ms) { tick_ms_ = tick_ms; }

    // Base art, then scars, then creep. What stands on a mosaic is left to the sprites.
    void paint(TilePoint tile, ImageView out, const ScarMap::Entry& scars = {}, int creep = 0, int frame = 0) const;
    // Of the tile with no scars.
    Pixel color_of(TilePoint tile) const;
    // What stands over each tile, as one premultiplied colour. Empty if nothing does; slow.
    TileGrid<Pixel> colors_of_uprights() const;
    bool shows(const Scar& scar) const { return gore_ || scar.kind != ScarKind::blood; }
    void stamp(const ScarRecord& record, const ScarCanvas& canvas) const;
    void stamp_all(TilePoint tile, const ScarMap::Entry& scars, ImageView pixels) const;
    void paint_creep(int fill, ImageView out) const { creep_fills_.paint(creep_frames_[fill], out); }

    // None for a tileset or a mosaic.
    const std::optional<GroundPainter>& painter() const { return painter_; }
    // The same with only the shade of what first person stands up.
    GroundArt without_solids() const;

    std::size_t resident_bytes() const;

private:
    GroundArt(TileSheet creep_fills, ScarStamp scars);
    void share(TileGrid<std::uint16_t> tiles);
    void use_tileset(TileArt tileset);

    std::optional<GroundPainter> painter_;
    std::optional<TileSheet> tileset_;
    std::shared_ptr<const Mosaic> mosaic_;
    std::vector<StackClock> clocks_; // of each stack, if anything is animated
    double tick_ms_ = 42;
    TileGrid<std::uint16_t> shared_tiles_; // megatiles of the tileset, or stacks of the mosaic
    std::size_t shared_tile_count_ = 0;
    TileSheet creep_fills_;
    std::vector<std::size_t> creep_frames_;
    std::optional<CreepEdges> creep_edges_; // the painter needs none
    ScarStamp scars_;
    bool gore_ = true;
    mutable std::vector<Pixel> colors_; // by shared tile, or else by tile; 0 until it is first asked for
    int columns_ = 0;
};

} // namespace craterline
