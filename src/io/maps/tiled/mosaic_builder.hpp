#pragma once

#include "formats/tiled/map.hpp"
#include "scene/mosaic.hpp"

namespace craterline::tiled {

// A piece and where it goes. With an empty area it is nothing.
struct LaidPiece {
    std::uint32_t piece = 0;
    MapRect area;

    LaidPiece moved(MapPoint by) const { return {piece, area.moved(by)}; }
};

struct TimedPiece {
    LaidPiece laid;
    int duration = 0; // milliseconds
};

// The least that holds both. An empty one holds nothing.
MapRect box_around(MapRect one, MapRect other);

// Lays pieces on a map, from the bottom. Its errors are causes alone, for the caller to give a place to.
class MosaicBuilder {
public:
    MosaicBuilder(Size pixels, Pixel background);

    // A transparent one, to be filled through `piece`.
    Result<std::uint32_t> add_piece(Size size);
    Image& piece(std::uint32_t index) { return mosaic_.pieces[index]; }
    Result<void> place(std::uint32_t index, MapPoint corner, BlendMode mode = BlendMode::normal);
    // One piece that shows each of these in turn.
    Result<LaidPiece> animate(std::span<const TimedPiece> frames);

    // Whether so much of it is on the map that it is too large to stand.
    bool is_too_large(MapRect area) const;
    // As one thing, from the back, whose foot is the middle of their lower edge.
    Result<void> stand(std::vector<LaidPiece> parts);
    // It lies flat if something that is placed later covers any of it, since standing would put it on top.
    Result<void> stand_unless_covered(LaidPiece laid);

    // Blacks out what lies between the map's edge and that of its last tiles.
    Result<Mosaic> finish();

private:
    struct Pile {
        Mosaic::Stack stack;
        std::size_t covered = 0;
        std::size_t merged = 0; // placings that blending has taken from under the stack
    };
    struct Standing {
        std::vector<LaidPiece> parts;
        MapRect box;
        // Of one that was placed as well: how many placings came before it on each of its tiles.
        std::vector<std::size_t> depths;
    };
    // The pixels of a tile that its flat placings cover, from one of them up.
    struct Cover {
        std::size_t from = 0;
        std::array<std::uint32_t, tile_side> rows{};
    };
    std::array<std::uint32_t, tile_side> pixels_of(Mosaic::Placing placing) const;
    bool is_covered(TilePoint tile, std::size_t depth);
    bool lift(const Standing& standing);
    Result<void> raise_uprights();
    std::uint32_t add_plain_tile(Pixel color);
    Result<void> blend_into(TilePoint tile, Mosaic::Placing placing, BlendMode mode);

    Size pixels_;
    Mosaic mosaic_;
    TileGrid<Pile> piles_;
    std::uint32_t black_tile_ = 0;
    std::map<std::pair<Mosaic::Stack, BlendMode>, std::uint32_t> blended_; // the piece that each has come to
    std::map<std::vector<std::array<int, 4>>, std::uint32_t> animated_;    // by each frame's piece, corner and duration
    std::vector<Standing> standing_;
    std::map<std::size_t, Cover> covers_; // by tile
    std::size_t texels_ = 0, placings_ = 0, steps_ = 0;
};

} // namespace craterline::tiled
