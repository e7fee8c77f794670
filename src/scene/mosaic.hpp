#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>

#include "base/grid.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"

namespace craterline {
namespace limits {

constexpr std::size_t mosaic_pieces = 250'000;
constexpr std::size_t mosaic_texels = 32 * mebibyte;
constexpr std::size_t mosaic_placings = 8 * mebibyte;
constexpr std::size_t mosaic_depth = 256; // how many times over the pieces on a tile may cover it
constexpr std::size_t animation_steps = 1'024;
constexpr std::size_t animation_step_ms = 1'000'000; // so that a whole animation's fit an int
constexpr std::size_t mosaic_animation_steps = 1'000'000;
constexpr std::size_t uprights = 250'000;
constexpr int upright_side = 1'024;                    // map pixels
constexpr std::size_t upright_texels = 256 * mebibyte; // of them all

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

    // Pieces of one size that show in turn, for ever.
    struct Animation {
        struct Step {
            std::uint32_t piece = 0;
            int until = 0; // milliseconds from the start; later than the step before

            friend bool operator==(const Step&, const Step&) = default;
        };
        std::vector<Step> steps;

        int length() const { return steps.back().until; }
        std::size_t step_at(int clock) const {
            return std::ranges::upper_bound(steps, clock % length(), {}, &Step::until) - steps.begin();
        }
        friend bool operator==(const Animation&, const Animation&) = default;
    };
    // The look of a thing that stands up, measured from its foot.
    struct Figure {
        MapRect box; // what lies outside is cut off
        Stack parts; // from the back

        friend bool operator==(const Figure&, const Figure&) = default;
    };
    struct Upright {
        std::uint32_t figure = 0;
        MapPoint foot;

        friend bool operator==(const Upright&, const Upright&) = default;
    };

    std::vector<Image> pieces;
    std::vector<Stack> stacks;
    TileGrid<std::uint16_t> tiles;                 // places in `stacks`
    std::map<std::uint32_t, Animation> animations; // by the piece that each plays in place of, which is its first
    std::vector<Figure> figures;
    std::vector<Upright> uprights; // from north to south; no stack holds them

    // Null for a still piece.
    const Animation* animation_of(std::uint32_t piece) const {
        const auto found = animations.find(piece);
        return found == animations.end() ? nullptr : &found->second;
    }
    // From the figure's foot.
    MapRect area_of(Placing part, const Figure& figure) const {
        return MapRect::at({part.x, part.y}, pieces[part.piece].size()).clipped(figure.box);
    }
    MapRect area_of(const Upright& upright) const { return figures[upright.figure].box.moved(upright.foot); }
    // The limit that the uprights' pixels are past, in words.
    std::optional<std::string> excess_of_uprights() const;
    // Over what `out` holds, which is `area` of the space that the piece's corner is in.
    void lay(std::uint32_t piece, MapPoint corner, MapRect area, ImageView out) const;

    // The part of the tile that it covers.
    MapRect area_of(Placing placing) const {
        return MapRect::at({placing.x, placing.y}, pieces[placing.piece].size())
            .clipped(MapRect::of({tile_side, tile_side}));
    }
    static constexpr std::size_t most_texels_on_a_tile = limits::mosaic_depth * tile_side * tile_side;

    friend bool operator==(const Mosaic&, const Mosaic&) = default;
};

// What animations play by: milliseconds, which start again after 24 days.
int animation_clock(double ticks, double tick_ms);

} // namespace craterline
