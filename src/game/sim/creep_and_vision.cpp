#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

enum Feeding : std::uint8_t { starved, fed, rooted };

TileGrid<Feeding> feeding_of(const Game& game) {
    TileGrid<Feeding> feeding(game.creep.size());
    for (const Entity& source : game.state.entities) {
        const Kind& kind = game.kind_of(source);
        if (kind.creep == 0 || source.ticks_left > 0) { continue; }
        const TileRect own =
            kind.stands() ? tiles_of(kind, pixel_of(source.at)) : TileRect::at(tile_of(source.at), {1, 1});
        for_each_point(own.grown(kind.creep).clipped(feeding.bounds()), [&](TilePoint tile) {
            const Spot way = spot_of(corner_of(tile) + MapPoint{16, 16}) - source.at;
            if (within({way.x, way.y * 5 / 4}, kind.creep * tile_side * fine)) {
                feeding[tile] = std::max(feeding[tile], own.contains(tile) ? rooted : fed);
            }
        });
    }
    return feeding;
}

int creep_beside(const Game& game, TilePoint tile) {
    int count = 0;
    for (const TilePoint way : {TilePoint{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        count += game.creep.value_or(tile + way, 0);
    }
    return count;
}

} // namespace

// It grows from its edge where it is fed, and recedes from its edge where it is not.
void spread_creep(Game& game, bool at_once) {
    const TileGrid<Feeding> feeding = feeding_of(game);
    for (bool changed = true; changed;) {
        const std::size_t first = game.report.creep.size();
        for_each_point(feeding.bounds(), [&](TilePoint tile) {
            const bool covered = game.creep[tile] != 0;
            if (covered == (feeding[tile] != starved)) { return; }
            const int beside = creep_beside(game, tile);
            const bool may_change =
                covered ? beside < 4
                        : (beside > 0 || feeding[tile] == rooted) && is_level_ground(*game.setting.terrain, tile);
            if (may_change && (at_once || game.roll(covered ? 6 : 3) == 0)) {
                game.report.creep.push_back({tile, covered ? 0U : 1U});
            }
        });
        for (const TileChange& change : std::span(game.report.creep).subspan(first)) {
            game.creep[change.tile] = change.value;
        }
        changed = at_once && game.report.creep.size() != first;
    }
}

void look_around(Game& game) {
    TileGrid<PlayerMask> visible(game.visible.size(), game.state.sandbox ? game.state.all_players() : 0);
    std::vector<const Entity*> detectors;
    for (const Entity& entity : game.state.entities) {
        const Kind& kind = game.kind_of(entity);
        if (entity.owner == neutral) { continue; }
        game.sight.reveal(pixel_of(entity.at), kind.traits.sight, kind.flies(), game.state.allies_of(entity.owner),
                          visible);
        // To shoot is to show oneself, from high ground too.
        if (entity.revealed_until > game.state.tick) { visible[tile_of(entity.at)] |= game.state.all_players(); }
        if (kind.traits.detector && entity.ticks_left == 0) { detectors.push_back(&entity); }
    }
    for (Entity& entity : game.state.entities) {
        entity.detected_by = 0;
        for (const Entity* detector :
             entity.cloaked_until > game.state.tick ? std::span(detectors) : std::span<const Entity*>()) {
            if (within(detector->at - entity.at, game.kind_of(*detector).traits.sight * fine)) {
                entity.detected_by |= game.state.allies_of(detector->owner);
            }
        }
    }
    for_each_point(visible.bounds(), [&](TilePoint tile) {
        if (visible[tile] != game.visible[tile]) { game.report.vision->push_back({tile, visible[tile]}); }
    });
    game.visible = std::move(visible);
}

} // namespace craterline::sim
