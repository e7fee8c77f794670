#include "io/maps/tiled/mosaic_builder.hpp"

#include <map>
#include <ranges>

#include <fmt/core.h>

#include "formats/tiled/limits.hpp"
#include "io/maps/tiled/blend_modes.hpp"

namespace craterline::tiled {
namespace {

static_assert(limits::tiled_frames <= limits::animation_steps && limits::tiled_frame_ms <= limits::animation_step_ms);

constexpr std::uint32_t lifted_piece = UINT32_MAX; // keeps a placing's place in its stack once it has stood up

Failure past(std::size_t limit, std::string_view what) {
    return fail(error_in("", fmt::format("the ground takes more than the limit of {} {}", limit, what)));
}

} // namespace

MapRect box_around(MapRect one, MapRect other) {
    if (one.empty() || other.empty()) { return one.empty() ? other : one; }
    return one.joined(other);
}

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
    pile = {{{known->second}}, Size{tile_side, tile_side}.area(), pile.merged + pile.stack.size()};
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

Result<LaidPiece> MosaicBuilder::animate(std::span<const TimedPiece> frames) {
    steps_ += frames.size();
    if (steps_ > limits::mosaic_animation_steps) {
        return past(limits::mosaic_animation_steps, "frames of animations");
    }
    MapRect box;
    for (const TimedPiece& frame : frames) { box = box_around(box, frame.laid.area); }
    if (box.empty()) { return LaidPiece(); }
    std::vector<std::array<int, 4>> key;
    for (const auto& [laid, duration] : frames) {
        const MapPoint corner = laid.area.empty() ? MapPoint{-1, -1} : laid.area.corner() - box.corner();
        key.push_back({static_cast<int>(laid.piece), corner.x, corner.y, duration});
    }
    if (const auto known = animated_.find(key); known != animated_.end()) { return LaidPiece{known->second, box}; }

    Mosaic::Animation animation;
    int until = 0;
    for (const auto& [laid, duration] : frames) {
        std::uint32_t shown = laid.piece;
        // The first names the animation, so no still tile may share it.
        if (animation.steps.empty() || laid.area != box) {
            CRL_TRY(shown, add_piece(box.size()));
            if (!laid.area.empty()) { mosaic_.lay(laid.piece, laid.area.corner(), box, piece(shown).view()); }
        }
        until += duration;
        animation.steps.push_back({shown, until});
    }
    const std::uint32_t first = animation.steps.front().piece;
    mosaic_.animations[first] = std::move(animation);
    animated_[std::move(key)] = first;
    return LaidPiece{first, box};
}

bool MosaicBuilder::is_too_large(MapRect area) const {
    const MapRect shown = area.clipped(MapRect::of(pixels_));
    return !shown.empty() && std::max(shown.width(), shown.height()) > limits::upright_side;
}

Result<void> MosaicBuilder::stand(std::vector<LaidPiece> parts) {
    const MapRect map = MapRect::of(pixels_);
    std::erase_if(parts, [&](const LaidPiece& part) { return !part.area.overlaps(map); });
    if (parts.empty()) { return {}; }
    if (standing_.size() == limits::uprights) { return past(limits::uprights, "upright things"); }
    MapRect box;
    for (const LaidPiece& part : parts) { box = box_around(box, part.area); }
    standing_.push_back({std::move(parts), box.clipped(map)});
    return {};
}

Result<void> MosaicBuilder::stand_unless_covered(LaidPiece laid) {
    if (!laid.area.overlaps(MapRect::of(pixels_))) { return {}; }
    CRL_TRY(stand({laid}));
    for_each_point(tiles_under(laid.area).clipped(piles_.bounds()), [&](TilePoint tile) {
        standing_.back().depths.push_back(piles_[tile].merged + piles_[tile].stack.size());
    });
    return place(laid.piece, laid.area.corner());
}

// A bit for each that is not transparent.
std::array<std::uint32_t, tile_side> MosaicBuilder::pixels_of(Mosaic::Placing placing) const {
    std::array<std::uint32_t, tile_side> rows{};
    if (placing.piece == lifted_piece) { return rows; }
    for_each_point(mosaic_.area_of(placing), [&](MapPoint at) {
        if (mosaic_.pieces[placing.piece].at(at.x - placing.x, at.y - placing.y) != 0) { rows[at.y] |= 1U << at.x; }
    });
    return rows;
}

// A tile is asked from the top down, so each of its placings is added to its cover once.
bool MosaicBuilder::is_covered(TilePoint tile, std::size_t depth) {
    const Pile& pile = piles_[tile];
    if (depth < pile.merged) { return true; }
    const std::size_t own = depth - pile.merged;
    Cover& cover = covers_.try_emplace(piles_.index_of(tile), Cover{pile.stack.size()}).first->second;
    while (cover.from > own + 1) {
        std::ranges::transform(cover.rows, pixels_of(pile.stack[--cover.from]), cover.rows.begin(), std::bit_or());
    }
    return !std::ranges::equal(cover.rows, pixels_of(pile.stack[own]),
                               [](std::uint32_t above, std::uint32_t below) { return (above & below) == 0; });
}

// Takes it off the ground, if it was there. False if it has to stay.
bool MosaicBuilder::lift(const Standing& standing) {
    if (standing.depths.empty()) { return true; }
    const TileRect tiles = tiles_under(standing.parts.front().area).clipped(piles_.bounds());
    auto depth = standing.depths.begin();
    bool stays = false;
    for_each_point(tiles, [&](TilePoint tile) { stays = stays || is_covered(tile, *depth++); });
    if (stays) { return false; }
    depth = standing.depths.begin();
    for_each_point(tiles,
                   [&](TilePoint tile) { piles_[tile].stack[*depth++ - piles_[tile].merged].piece = lifted_piece; });
    return true;
}

Result<void> MosaicBuilder::raise_uprights() {
    if (standing_.empty()) { return {}; }
    std::map<std::tuple<int, int, Mosaic::Stack>, std::uint32_t> numbers;
    std::multimap<int, Mosaic::Upright> by_foot; // from the south, and the topmost first
    // From the top, since one that stays flat may cover another.
    for (const auto& standing : std::views::reverse(standing_)) {
        if (!lift(standing)) { continue; }
        const MapRect box = standing.box;
        const MapPoint foot{box.left + box.width() / 2, box.bottom};
        Mosaic::Figure figure{box.moved(foot * -1)};
        for (const LaidPiece& part : standing.parts) {
            const MapPoint corner = part.area.corner() - foot;
            figure.parts.push_back(
                {part.piece, static_cast<std::int16_t>(corner.x), static_cast<std::int16_t>(corner.y)});
        }
        const auto [known, is_new] = numbers.try_emplace({box.width(), box.height(), figure.parts}, numbers.size());
        if (is_new) { mosaic_.figures.push_back(std::move(figure)); }
        by_foot.emplace(-foot.y, Mosaic::Upright{known->second, foot});
    }
    mosaic_.uprights.reserve(by_foot.size());
    for (const auto& entry : std::views::reverse(by_foot)) { mosaic_.uprights.push_back(entry.second); }
    for (Pile& pile : piles_.values()) {
        std::erase_if(pile.stack, [](Mosaic::Placing placing) { return placing.piece == lifted_piece; });
    }
    const std::optional<std::string> excess = mosaic_.excess_of_uprights();
    if (excess) { return fail(error_in("", "the ground takes more than the limit of " + *excess)); }
    return {};
}

Result<Mosaic> MosaicBuilder::finish() {
    CRL_TRY(raise_uprights());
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
