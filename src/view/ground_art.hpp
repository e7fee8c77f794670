#pragma once

#include "art/tile_art.hpp"
#include "scene/terrain.hpp"
#include "view/paint/ground_painter.hpp"

namespace craterline {

// Where a map's ground pixels come from: its tileset when the data has that, and otherwise the painter.
// Painting is safe from any number of threads.
class GroundArt {
public:
    static Result<GroundArt> open(const std::shared_ptr<const Terrain>& terrain, const FileTree& files);

    // Tiles with the same number look alike; a painted tile has none.
    std::optional<std::size_t> shared_tile(TilePoint tile) const {
        return tileset_ ? std::optional<std::size_t>(megatiles_[tile]) : std::nullopt;
    }
    std::size_t shared_tile_count() const { return shared_tile_count_; }

    void paint(TilePoint tile, ImageView out) const;
    void paint_creep(int fill, ImageView out) const { creep_fills_.paint(creep_frames_[fill], out); }
    void paint_creep_edge(int frame, ImageView over) const { creep_edges_.paint_over(frame, over); }

    std::size_t resident_bytes() const;

private:
    GroundArt(TileSheet creep_fills, CreepEdges creep_edges);
    Result<void> use_tileset(const Terrain& terrain, const FileTree& files, const std::string& stem,
                             const std::string& tier);

    std::optional<GroundPainter> painter_;
    std::optional<TileSheet> tileset_;
    TileGrid<std::uint16_t> megatiles_;
    std::size_t shared_tile_count_ = 0;
    TileSheet creep_fills_;
    std::vector<std::size_t> creep_frames_;
    CreepEdges creep_edges_;
};

} // namespace craterline
