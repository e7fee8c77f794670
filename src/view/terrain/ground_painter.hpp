#pragma once

#include <memory>

#include "base/error.hpp"
#include "base/image.hpp"
#include "files/file_tree.hpp"
#include "scene/terrain.hpp"
#include "view/terrain/creep_neighbours.hpp"
#include "view/terrain/material.hpp"

namespace craterline {

namespace paint {
struct PaintedMap;
}

// Paints a map's ground from the built-in materials, a tile at a time. Copies share what it holds.
class GroundPainter {
public:
    // The terrain is not empty.
    static Result<GroundPainter> create(std::shared_ptr<const Terrain> terrain, const FileTree& data);

    // `out` is square, with a side of 128, 96, 64, 48, 32, 16, 8, 4, 2 or 1 pixels, and comes out opaque. The same
    // terrain, tile, side and creep always give the same pixels. Many threads may paint at once.
    void paint(TilePoint tile, ImageView out, CreepNeighbours creep = {}) const;
    const paint::PaintedMap& map() const { return *map_; }
    void set_props(paint::Props props) { props_ = props; }

    // Counts the whole of each material that the map uses, though only the levels painted are ever read.
    std::size_t resident_bytes() const;

private:
    explicit GroundPainter(std::shared_ptr<const paint::PaintedMap> map) : map_(std::move(map)) {}

    std::shared_ptr<const paint::PaintedMap> map_;
    paint::Props props_ = paint::Props::painted;
};

} // namespace craterline
