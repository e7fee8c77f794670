#pragma once

#include "base/image.hpp"
#include "files/file_tree.hpp"
#include "scene/ground.hpp"

namespace craterline {

// A block of tiles drawn in reverse: it holds no pixels, only pointers back to the rows of each tile's own. What is
// stamped on it lands in the tiles, across their borders, with nothing to copy back.
class ScarCanvas {
public:
    // `side` is a tile's, in pixels. Tiles that are not attached are left alone.
    ScarCanvas(TileRect tiles, int side) : tiles_(tiles), side_(side), rows_(tiles.size().area() * side) {}
    void attach(TilePoint tile, ImageView pixels);

    TileRect tiles() const { return tiles_; }
    int side() const { return side_; }
    // A pointer for each tile from west to east. `y` counts pixels from the map's top.
    Pixel* const* rows_at(int y) const { return &rows_[(y - tiles_.top * side_) * tiles_.width()]; }

private:
    TileRect tiles_;
    int side_;
    std::vector<Pixel*> rows_;
};

// Draws scars. A pixel depends on its place on the map alone, so that any way of cutting a scar into canvases gives
// the same bytes. Any number of threads may stamp.
class ScarStamp {
public:
    static Result<ScarStamp> open(const std::shared_ptr<const Terrain>& terrain, const FileTree& files);

    // `ground` is the colour of the ground that it lies in, as that was before any scar.
    void stamp(const ScarRecord& record, Pixel ground, const ScarCanvas& canvas) const;

private:
    ScarStamp(std::shared_ptr<const Terrain> terrain, File sheets);
    int markable_at(int x, int y, int tile_pixels) const;

    std::shared_ptr<const Terrain> terrain_;
    File sheets_;
    CellGrid<std::uint8_t> markable_;     // at each corner of a cell: whether all four around it take scars
    TileGrid<std::uint8_t> all_markable_; // most tiles, which need no mask
};

} // namespace craterline
