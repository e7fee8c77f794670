#pragma once

#include "formats/tiled/map.hpp"
#include "scene/mosaic.hpp"

namespace craterline::tiled {

// Lays pieces on a map, from the bottom. Its errors are causes alone, for the caller to give a place to.
class MosaicBuilder {
public:
    MosaicBuilder(Size pixels, Pixel background);

    // A transparent one, to be filled through `piece`.
    Result<std::uint32_t> add_piece(Size size);
    Image& piece(std::uint32_t index) { return mosaic_.pieces[index]; }
    Result<void> place(std::uint32_t index, MapPoint corner, BlendMode mode = BlendMode::normal);
    // Blacks out what lies between the map's edge and that of its last tiles.
    Result<Mosaic> finish();

private:
    struct Pile {
        Mosaic::Stack stack;
        std::size_t covered = 0;
    };
    std::uint32_t add_plain_tile(Pixel color);
    Result<void> blend_into(TilePoint tile, Mosaic::Placing placing, BlendMode mode);

    Size pixels_;
    Mosaic mosaic_;
    TileGrid<Pile> piles_;
    std::uint32_t black_tile_ = 0;
    std::map<std::pair<Mosaic::Stack, BlendMode>, std::uint32_t> blended_; // the piece that each has come to
    std::size_t texels_ = 0, placings_ = 0;
};

} // namespace craterline::tiled
