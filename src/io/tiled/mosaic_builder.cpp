#include "io/tiled/mosaic_builder.hpp"

#include <map>

#include <fmt/core.h>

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

Result<void> MosaicBuilder::place(std::uint32_t index, MapPoint corner) {
    const MapRect area = MapRect::at(corner, piece(index).size());
    const TileRect tiles = tiles_under(area).clipped(piles_.bounds());
    if (tiles.empty()) { return {}; }
    placings_ += tiles.size().area();
    if (placings_ > limits::mosaic_placings) { return past(limits::mosaic_placings, "pieces on its 32-pixel tiles"); }
    std::size_t deepest = 0;
    for_each_point(tiles, [&](TilePoint tile) {
        const MapPoint from = corner - corner_of(tile);
        Pile& pile = piles_[tile];
        pile.stack.push_back({index, static_cast<std::int16_t>(from.x), static_cast<std::int16_t>(from.y)});
        pile.covered += mosaic_.area_of(pile.stack.back()).size().area();
        deepest = std::max(deepest, pile.covered);
    });
    if (deepest > Mosaic::most_texels_on_a_tile) { return past(limits::mosaic_depth, "tiles over one another"); }
    return {};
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
