#include "scene/known/explored_terrain.hpp"

#include "scene/mosaic.hpp"

namespace craterline {
namespace {

constexpr int margin_tiles = 3;

// For each tile, the one that it is to copy: itself where it is kept. None at all if nothing is.
using Sources = TileGrid<std::optional<TilePoint>>;

Sources sources_for(const TileGrid<PlayerMask>& explored, PlayerMask own) {
    Sources sources(explored.size());
    for_each_point(explored.bounds(), [&](TilePoint tile) {
        if ((explored[tile] & own) == 0) { return; }
        for_each_point(TileRect::at(tile, {1, 1}).grown(margin_tiles).clipped(explored.bounds()),
                       [&](TilePoint near) { sources[near] = near; });
    });
    std::vector<TilePoint> reached;
    for_each_point(sources.bounds(), [&](TilePoint tile) {
        if (sources[tile]) { reached.push_back(tile); }
    });
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const TilePoint way : {TilePoint{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const TilePoint next = reached[i] + way;
            if (!sources.contains(next) || sources[next]) { continue; }
            sources[next] = sources[reached[i]];
            reached.push_back(next);
        }
    }
    return sources;
}

bool is_kept(const Sources& sources, TilePoint tile) { return sources.contains(tile) && sources[tile] == tile; }

// Numbers things afresh in the order in which they are asked for, so that those never asked for leave no gap.
class MosaicCopier {
public:
    MosaicCopier(const Mosaic& whole, Mosaic& copy) : whole_(whole), copy_(copy) {}

    std::uint16_t stack(std::optional<std::uint16_t> old) {
        const auto [entry, added] = stacks_.try_emplace(old, copy_.stacks.size());
        if (added) { copy_.stacks.push_back(old ? renumbered(whole_.stacks[*old]) : Mosaic::Stack()); }
        return entry->second;
    }

    std::uint32_t figure(std::uint32_t old) {
        const auto [entry, added] = figures_.try_emplace(old, copy_.figures.size());
        if (added) { copy_.figures.push_back({whole_.figures[old].box, renumbered(whole_.figures[old].parts)}); }
        return entry->second;
    }

private:
    Mosaic::Stack renumbered(Mosaic::Stack stack) {
        for (Mosaic::Placing& placing : stack) { placing.piece = piece(placing.piece); }
        return stack;
    }

    std::uint32_t piece(std::uint32_t old) {
        const auto [entry, added] = pieces_.try_emplace(old, copy_.pieces.size());
        if (!added) { return entry->second; }
        copy_.pieces.push_back(whole_.pieces[old]);
        if (const Mosaic::Animation* const moving = whole_.animation_of(old)) {
            Mosaic::Animation animation = *moving;
            for (Mosaic::Animation::Step& step : animation.steps) { step.piece = piece(step.piece); }
            copy_.animations[entry->second] = std::move(animation);
        }
        return entry->second;
    }

    const Mosaic& whole_;
    Mosaic& copy_;
    std::map<std::optional<std::uint16_t>, std::uint16_t> stacks_;
    std::map<std::uint32_t, std::uint32_t> figures_, pieces_;
};

Mosaic kept_mosaic(const Mosaic& whole, const Sources& sources) {
    Mosaic kept{.tiles = TileGrid<std::uint16_t>(whole.tiles.size())};
    MosaicCopier copier(whole, kept);
    for_each_point(sources.bounds(), [&](TilePoint tile) {
        kept.tiles[tile] = copier.stack(is_kept(sources, tile) ? std::optional(whole.tiles[tile]) : std::nullopt);
    });
    for (const Mosaic::Upright& upright : whole.uprights) {
        bool shows = false;
        for_each_point(tiles_under(whole.area_of(upright)).clipped(sources.bounds()),
                       [&](TilePoint tile) { shows = shows || is_kept(sources, tile); });
        if (shows) { kept.uprights.push_back({copier.figure(upright.figure), upright.foot}); }
    }
    return kept;
}

} // namespace

Terrain explored_terrain(const Frame& frame, PlayerId player) {
    const Terrain& whole = *frame.setting.terrain;
    const Sources sources = sources_for(frame.explored, mask_of(player));
    Terrain known{whole.mood, CellGrid<Cell>(whole.cells.size()), TileGrid<std::uint16_t>(whole.tile_ids.size())};
    for_each_point(known.cells.bounds(), [&](CellPoint cell) {
        const std::optional<TilePoint> source = sources[{cell.x / cells_per_tile, cell.y / cells_per_tile}];
        if (!source) { return; }
        const CellPoint first = cell_at(corner_of(*source));
        known.cells[cell] = whole.cells[{std::clamp(cell.x, first.x, first.x + cells_per_tile - 1),
                                         std::clamp(cell.y, first.y, first.y + cells_per_tile - 1)}];
    });
    for_each_point(known.tile_ids.bounds(), [&](TilePoint tile) {
        if (sources[tile]) { known.tile_ids[tile] = whole.tile_ids[*sources[tile]]; }
    });
    std::ranges::copy_if(whole.decorations, std::back_inserter(known.decorations), [&](const Decoration& placed) {
        return (frame.explored.value_or(tile_at(placed.at), everyone) & mask_of(player)) != 0;
    });
    if (whole.mosaic) { known.mosaic = std::make_shared<Mosaic>(kept_mosaic(*whole.mosaic, sources)); }
    return known;
}

} // namespace craterline
