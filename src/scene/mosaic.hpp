#pragma once

#include <compare>

#include "base/grid.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"

namespace craterline {
namespace limits {

constexpr std::size_t mosaic_pieces = 250'000;
constexpr std::size_t mosaic_texels = 32 * mebibyte;
constexpr std::size_t mosaic_placings = 8 * mebibyte;
constexpr std::size_t mosaic_depth = 256; // how many times over the pieces on a tile may cover it

} // namespace limits

// The ground art of a map that brings its own, at a texel to a map pixel. It is kept as the pieces that lie on each
// tile, which is far smaller than the picture, and lets tiles that look alike share their pixels.
struct Mosaic {
    struct Placing {
        std::uint32_t piece = 0;
        std::int16_t x = 0, y = 0; // its corner, from the tile's

        friend auto operator<=>(const Placing&, const Placing&) = default;
    };
    using Stack = std::vector<Placing>; // from the bottom, over black

    std::vector<Image> pieces;
    std::vector<Stack> stacks;
    TileGrid<std::uint16_t> tiles; // places in `stacks`

    // The part of the tile that it covers.
    MapRect area_of(Placing placing) const {
        return MapRect::at({placing.x, placing.y}, pieces[placing.piece].size())
            .clipped(MapRect::of({tile_side, tile_side}));
    }
    static constexpr std::size_t most_texels_on_a_tile = limits::mosaic_depth * tile_side * tile_side;

    friend bool operator==(const Mosaic&, const Mosaic&) = default;
};

} // namespace craterline
