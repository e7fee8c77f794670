#include "io/maps/tiled/mosaic_builder.hpp"

#include <map>

#include <fmt/core.h>

#include "io/maps/tiled/blend_modes.hpp"

namespace craterline::tiled {
namespace {

Failure past(std::size_t limit, std::string_view what) {
    return fail(error_in("", fmt::format("the ground takes more than the limit of {} {}", limit, what)));
}

} // namespace

MosaicBuilder::MosaicBuilder(Size pixels, Pixel background)
    : pixels_(pixels), piles_(tiles_under(MapRect::of(pixels)).size()) {
    black_tile_ = add_plain_tile(black);
    if (background == black) { return; }
    const Pile ground{{{add_plain_tile(background)}}, Size{tile_side, tile_side}.area()};
    std::ranges::fill(piles_.values(), ground);
    placings_ = piles_.size().area();
}

std::uint32_t MosaicBuilder::add_plain_tile(Pixel color) {
    texels_ += mosaic_.pieces.emplace_back(Size{tile_side, tile_side}, color).size().area();
    return mosaic_.pieces.size() - 1;
}

Result<std::uint32_t> MosaicBuilder::add_piece(Size size) {
    texels_ += size.area();
    if (texels_ > limits::mosaic_texels) { return past(limits::mosaic_texels, "pixels of different tiles and images"); }
    if (mosaic_.pieces.size() == limits::mosaic_pieces) { return past(limits::mosaic_pieces, "different tiles"); }
    mosaic_.pieces.emplace_back(size);
    return static_cast<std::uint32_t>(mosaic_.pieces.size() - 1);
}

// A mosaic only lays one piece over another, so the outcome becomes a piece of its own.
Result<void> MosaicBuilder::blend_into(TilePoint tile, Mosaic::Placing placing, BlendMode mode) {
    Pile& pile = piles_[tile];
    pile.stack.push_back(placing);
    const auto [known, is_new] = blended_.try_emplace({pile.stack, mode});
    if (is_new) {
        CRL_TRY(const std::uint32_t index, add_piece({tile_side, tile_side}));
        Image& outcome = piece(known->second = index);
        std::ranges::fill(outcome.pixels(), black);
        for (const Mosaic::Placing& laid : pile.stack) {
            for_each_point(mosaic_.area_of(laid), [&](MapPoint at) {
                const Pixel source = piece(laid.piece).at(at.x - laid.x, at.y - laid.y);
                Pixel& under = outcome.at(at.x, at.y);
                under = &laid == &pile.stack.back() ? blended(source, under, mode) : over(source, under);
            });
        }
    }
    pile = {{{known->second}}, Size{tile_side, tile_side}.area()};
    return {};
}

Result<void> MosaicBuilder::place(std::uint32_t index, MapPoint corner, BlendMode mode) {
    const MapRect area = MapRect::at(corner, piece(index).size());
    const TileRect tiles = tiles_under(area).clipped(piles_.bounds());
    if (tiles.empty()) { return {}; }
    placings_ += tiles.size().area();
    if (placings_ > limits::mosaic_placings) { return past(limits::mosaic_placings, "pieces on its 32-pixel tiles"); }
    std::size_t deepest = 0;
    Result<void> placed;
    for_each_point(tiles, [&](TilePoint tile) {
        const MapPoint from = corner - corner_of(tile);
        const Mosaic::Placing placing{index, static_cast<std::int16_t>(from.x), static_cast<std::int16_t>(from.y)};
        if (mode != BlendMode::normal) {
            if (placed) { placed = blend_into(tile, placing, mode); }
            return;
        }
        Pile& pile = piles_[tile];
        pile.stack.push_back(placing);
        pile.covered += mosaic_.area_of(placing).size().area();
        deepest = std::max(deepest, pile.covered);
    });
    if (deepest > Mosaic::most_texels_on_a_tile) { return past(limits::mosaic_depth, "tiles over one another"); }
    return placed;
}

Result<Mosaic> MosaicBuilder::finish() {
    const Size tiles = piles_.size();
    Result<void> masked;
    for (int y = 0; masked && y < tiles.height; ++y) { masked = place(black_tile_, {pixels_.width, y * tile_side}); }
    for (int x = 0; masked && x < tiles.width; ++x) { masked = place(black_tile_, {x * tile_side, pixels_.height}); }
    if (!masked) { return fail(masked.error()); }

    std::map<Mosaic::Stack, std::uint16_t> numbers;
    mosaic_.tiles = TileGrid<std::uint16_t>(tiles);
    for_each_point(piles_.bounds(), [&](TilePoint tile) {
        const auto [known, is_new] = numbers.try_emplace(std::move(piles_[tile].stack), numbers.size());
        if (is_new) { mosaic_.stacks.push_back(known->first); }
        mosaic_.tiles[tile] = known->second;
    });
    return std::move(mosaic_);
}

} // namespace craterline::tiled
